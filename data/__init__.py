"""The bundled tables, installed as `nnkit.data`."""
