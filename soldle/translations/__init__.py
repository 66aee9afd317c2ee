"""An operator's translations of the interface, in `locale/` in the data folder."""
