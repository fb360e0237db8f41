"""Training, tuning and export of the neural model. Needs the `train` extra."""

CHECKPOINT = "checkpoint.safetensors"
UNFINISHED_CHECKPOINT = "checkpoint.part"
TEACHER_VECTORS = "teacher-vectors"  # a folder
