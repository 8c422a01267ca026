"""The diagnosis under the general rules, which know only what the reference prints."""
