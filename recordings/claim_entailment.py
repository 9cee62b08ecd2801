"""How strongly each help page entails each claim of an answer on the same topic."""

from pathlib import Path
from typing import Any

import torch
from recording import begin, save
from transformers import AutoModelForSequenceClassification, AutoTokenizer

MODEL = "facebook/bart-large-mnli"


def read_answers() -> list[dict[str, Any]]:
    answers: list[dict[str, Any]] = []
    for line in (Path(__file__).parent / "inputs/cited_answers.txt").read_text().splitlines():
        match line[0], line[2:].split(" | "):
            case "?", [question]:
                answers.append({"question": question, "pages": {}, "claims": []})
            case "=", [page, text]:
                answers[-1]["pages"][page] = text
            case "-", [text, cites, support]:
                stated_in = None if support == "none" else support
                answers[-1]["claims"].append({"text": text, "cites": cites, "stated_in": stated_in})
    return answers


def main() -> None:
    begin()
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSequenceClassification.from_pretrained(MODEL).eval()
    answers = read_answers()
    for answer in answers:
        names, pages = zip(*answer["pages"].items(), strict=True)
        for claim in answer["claims"]:
            claims = [claim["text"]] * len(pages)
            batch = tokenizer(list(pages), claims, padding=True, return_tensors="pt")
            with torch.inference_mode():
                entailed = model(**batch).logits.softmax(1)[:, model.config.label2id["entailment"]]
            rounded = (round(score, 4) for score in entailed.tolist())
            claim["entailment"] = dict(zip(names, rounded, strict=True))
    save(
        {"answers": answers},
        licences={MODEL: "MIT"},
        inputs=f"{len(answers)} cited answers and the help pages of an imaginary service, "
        "all model-written and model-labelled.",
    )


if __name__ == "__main__":
    main()
