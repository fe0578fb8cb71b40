"""Guests, who play from a browser on the same network. It is loaded only once there is one."""
