"""The formulas of "When Clean Data Hurts". Each construction's `proofs.md` proves their laws."""
