"""Makes the chess network: `generate` positions, `label` them, and `train`. Each can be resumed."""
