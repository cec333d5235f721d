"""From matches with a reference work to quotations, their citations and an index of passages."""
