"""What is kept between runs, only ever to save time."""
