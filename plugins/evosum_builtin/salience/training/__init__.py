"""Training a model: `examples` are read, `variation` varies them, and `learning` follows the `gradients`."""
