"""Audits: a paper's claims as data, each decided with a certificate."""
