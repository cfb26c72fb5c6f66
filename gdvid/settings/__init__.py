"""What the user asked for: options, scenes, and the request for a video."""
