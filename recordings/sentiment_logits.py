"""A film-review classifier's logits, on film reviews and on replies to a support survey."""

from pathlib import Path

import torch
from recording import begin, save
from transformers import AutoModelForSequenceClassification, AutoTokenizer

MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
INPUTS = Path(__file__).parent / "inputs"


def main() -> None:
    rng = begin()
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSequenceClassification.from_pretrained(MODEL).eval()
    content = {}
    for domain in ("films", "support"):
        lines = (INPUTS / f"sentiment_{domain}.txt").read_text().splitlines()
        rows = [line.split(" ", 1) for line in lines if not line.startswith("#")]
        # Shuffled once here, so that any slice of the recording is a random split.
        signs, texts = zip(*(rows[i] for i in rng.permutation(len(rows))), strict=True)
        with torch.inference_mode():
            logits = [model(**tokenizer(text, return_tensors="pt")).logits[0] for text in texts]
        content[domain] = {
            "texts": texts,
            "labels": [int(sign == "+") for sign in signs],
            "logits": [[round(value, 4) for value in row.tolist()] for row in logits],
        }
    films, support = (len(part["texts"]) for part in content.values())
    save(
        content,
        licences={MODEL: "Apache-2.0"},
        inputs=f"{films} sentences about films and {support} replies to a support survey, "
        "all model-written and model-labelled.",
    )


if __name__ == "__main__":
    main()
