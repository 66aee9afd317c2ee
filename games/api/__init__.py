"""The daily games as JSON, for scripts and other front ends. openapi.json describes /api/."""
