"""What the contest tools and the two problems agree on."""
