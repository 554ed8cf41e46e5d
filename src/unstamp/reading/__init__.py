"""What the two problems share in reading files as people save them."""
