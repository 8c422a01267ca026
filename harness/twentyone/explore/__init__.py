"""Searching for, generating and shrinking inputs."""
