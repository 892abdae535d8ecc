"""The solve path: small steps in the order a person would find them, a hint, and a difficulty."""
