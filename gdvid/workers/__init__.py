"""The worker processes, and the job that they share."""
