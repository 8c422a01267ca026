"""Files to frozen values: assignments, cases, policies, submissions and gradebooks."""
