"""The page images of an edition, and what is cut from them."""
