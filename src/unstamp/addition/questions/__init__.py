"""What can be asked of a picture: the smallest addition, all, how many, why not, the nearest."""
