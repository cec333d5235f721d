"""The five services and their gateway. None imports another."""
