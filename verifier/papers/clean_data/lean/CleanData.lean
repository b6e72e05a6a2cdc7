import CleanData.Dimensions.Cantor
import CleanData.Dimensions.Flower
import CleanData.Dimensions.Kn
import CleanData.Dimensions.Masked
import CleanData.Dimensions.Portal
import CleanData.Proofs.Flower.Instance
import CleanData.Transcripts

/-! # "When Clean Data Hurts" (arXiv:2608.20480), in Lean

The kernel checks `Proofs/`. A referee reads the rest:

| Definitions | Statements |
| --- | --- |
| `Verify.Definitions`, `Verify.Theory.Constructions`, `Classes/` | `Dimensions/` |
| `Adversaries/` | `Transcripts.lean` |

`Numbered.lean` builds the particular flower that a certificate names. The blocks of a union are
indexed by any type `I`, so the paper's countable classes are the case `I = Nat`. A statement that
leaves a size free also covers sizes that the paper does not use, such as an odd `r`. The formulas
that this project reconstructs from the paper's prose are the same here as in Python. -/
