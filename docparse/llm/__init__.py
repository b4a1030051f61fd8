"""Clients for outside model services, one module each. Nothing is sent unless the caller asks."""
