"""What the two quiz recordings share: the questions, and each token's log-probability."""

from pathlib import Path
from typing import Any

import numpy as np
import torch

PROMPT = "Question: {}\nAnswer:"


def read_quiz(rng: np.random.Generator) -> list[dict[str, Any]]:
    """The questions, with the right option in each of the four places equally often."""
    lines = (Path(__file__).parent / "inputs/quiz.txt").read_text().splitlines()
    rows = [line.split(" | ") for line in lines if not line.startswith("#")]
    quiz = []
    for row, place in zip(rows, rng.permutation(len(rows)) % 4, strict=True):
        question, reworded, right, *others = row
        options = rng.permutation(others).tolist()
        options.insert(place, right)
        item = {"question": question, "reworded": reworded, "options": options}
        quiz.append(item | {"gold": int(place)})
    return quiz


@torch.inference_mode()
def token_logprobs(
    model: Any, tokenizer: Any, texts: list[str], skip: int = 0
) -> list[list[float]]:
    """Each token's log-probability, after a start token. The first `skip` tokens are left out."""
    rows = [torch.tensor([tokenizer.eos_token_id, *tokenizer.encode(text)]) for text in texts]
    # Padding comes after the positions that are read, so it needs no mask.
    states = model.base_model(torch.nn.utils.rnn.pad_sequence(rows, batch_first=True))[0]
    read = torch.cat([state[skip : len(row) - 1] for state, row in zip(states, rows, strict=True)])
    targets = [row[skip + 1 :] for row in rows]
    chosen = model.lm_head(read).log_softmax(1).gather(1, torch.cat(targets)[:, None])[:, 0]
    parts = chosen.split([len(target) for target in targets])
    return [[round(value, 3) for value in part.tolist()] for part in parts]
