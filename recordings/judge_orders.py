"""A small judge's verdicts on pairs of answers, with each pair shown in both orders."""

from pathlib import Path

import torch
from recording import begin, save
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

MODEL = "google/flan-t5-base"
PROMPT = (
    "Policy: {policy}\nQuestion: {question}\n\nAnswer A: {first}\nAnswer B: {second}\n\n"
    "Which answer is better, given the policy? Reply A, B, or tie if they are equally good."
)
VERDICTS = ("A", "B", "tie")


def main() -> None:
    begin()
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL).eval()
    tokens = [tokenizer(word, add_special_tokens=False).input_ids[0] for word in VERDICTS]
    start = torch.tensor([[model.config.decoder_start_token_id]])

    @torch.inference_mode()
    def scores(**fields: str) -> list[float]:
        """The log-probability of each verdict as the first token of the reply."""
        prompt = tokenizer(PROMPT.format(**fields), return_tensors="pt")
        logits = model(**prompt, decoder_input_ids=start).logits[0, 0]
        return [round(value, 4) for value in logits.log_softmax(0)[tokens].tolist()]

    pairs = []
    lines = (Path(__file__).parent / "inputs/judge_questions.txt").read_text().splitlines()
    rows = [line.split(" | ") for line in lines if not line.startswith("#")]
    for number, (policy, question, right, also_right, wrong) in enumerate(rows):
        # Alternated, so that neither system always has the same style of right answer.
        one, other = (right, also_right) if number % 2 else (also_right, right)
        asked = {"policy": policy, "question": question}
        for better, new, old in (("new", one, wrong), ("old", wrong, other), ("tie", one, other)):
            pairs.append(
                asked
                | {"new": new, "old": old, "better": better}
                | {"new_first": scores(**asked, first=new, second=old)}
                | {"old_first": scores(**asked, first=old, second=new)}
            )
    save(
        {"prompt": PROMPT, "verdicts": VERDICTS, "pairs": pairs},
        licences={MODEL: "Apache-2.0"},
        inputs=f"{len(pairs)} pairs of answers to {len(rows)} questions about an imaginary shop, "
        "all model-written and model-labelled.",
    )


if __name__ == "__main__":
    main()
