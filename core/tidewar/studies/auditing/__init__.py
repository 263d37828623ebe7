"""`audit`: what an answer rests on."""
