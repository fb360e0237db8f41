"""The neural model at inference: NumPy around the calls of the network. No PyTorch here."""
