"""Which random number lies behind each card and dealer's hand, and how they were drawn wrongly."""
