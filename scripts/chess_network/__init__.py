"""Makes the chess network: `generate` labelled positions, and `train`. Each can be resumed."""
