"""How near an embedding model puts right and wrong answers to a reference answer."""

from pathlib import Path

import torch
from recording import begin, save
from transformers import AutoModel, AutoTokenizer

MODEL = "sentence-transformers/all-MiniLM-L6-v2"


@torch.inference_mode()
def main() -> None:
    begin()
    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL)

    def states(text: str) -> torch.Tensor:
        return model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0]

    def compare(answer: str, reference: str) -> dict[str, str | float]:
        ours, theirs = states(answer), states(reference)
        cosine = torch.cosine_similarity(ours.mean(0), theirs.mean(0), dim=0)
        unit = torch.nn.functional.normalize
        pairs = unit(ours[1:-1]) @ unit(theirs[1:-1]).T
        precision, recall = pairs.amax(1).mean(), pairs.amax(0).mean()
        matched = 2 * precision * recall / (precision + recall)
        return {"text": answer, "cosine": round(cosine.item(), 4), "f1": round(matched.item(), 4)}

    cases = []
    lines = (Path(__file__).parent / "inputs/answer_probes.txt").read_text().splitlines()
    for line in lines[2:]:
        question, reference, reworded, terse, negation, number = line.split(" | ")
        answers = {
            "reworded": reworded,
            "terse": terse,
            "negated": reference.replace(*negation.split(" > ")),
            "wrong number": reference.replace(*number.split(" > ")),
            "echo": question,
        }
        assert reference not in answers.values()
        scored = {kind: compare(answer, reference) for kind, answer in answers.items()}
        cases.append({"question": question, "reference": reference, "answers": scored})
    save(
        {"cases": cases},
        licences={MODEL: "Apache-2.0"},
        inputs=f"{len(cases)} model-written questions about an imaginary railway, each with a "
        "reference and five model-labelled answers.",
    )


if __name__ == "__main__":
    main()
