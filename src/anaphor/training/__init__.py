"""Training, tuning and export of the neural model. Needs the `train` extra."""
