"""A folder for each scene, with its lesson, its plan and the pictures that only it uses."""
