"""The daily digest: a league's scores as a short message, posted to a chat or shared by hand."""
