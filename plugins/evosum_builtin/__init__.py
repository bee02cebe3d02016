"""Every built-in plugin."""
