"""What the instructor wrote: the configuration, the cases, the policy and the right answers."""
