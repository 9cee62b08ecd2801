"""How many tokens three tokenisers make of support messages, tool results and code."""

import json
from pathlib import Path

from recording import begin, save
from transformers import AutoTokenizer

CHAT = "HuggingFaceTB/SmolLM2-135M-Instruct"
MODELS = {
    "SmolLM2": (CHAT, "Apache-2.0"),
    "GPT-2": ("openai-community/gpt2", "MIT"),
    "XLM-R": ("FacebookAI/xlm-roberta-base", "MIT"),
}
CODE = (
    "def total(items):\n    return sum(item.price * item.count for item in items)\n",
    "if order.status in ('packed', 'sent'):\n    raise TooLate(order.id)\norder.address = new\n",
    "SELECT id, paid_at FROM orders WHERE customer_id = $1 ORDER BY paid_at DESC LIMIT 20;",
    "for attempt in range(3):\n    try:\n        return fetch(url, timeout=2.5)\n"
    "    except TimeoutError:\n        time.sleep(0.1 * 2**attempt)\n",
    "const late = orders.filter((o) => o.eta < Date.now()).map((o) => o.id);",
    "@dataclass\nclass Refund:\n    order_id: str\n    paise: int\n    reason: str | None = None\n",
)
RULES = (
    "You answer questions for an online shop. Reply in the language that the customer uses. Look "
    "an order up before you say anything about it. Never promise a refund above two thousand "
    "rupees, and never ask for a card number or a one-time password. If the customer asks for a "
    "person, hand the conversation over at once."
)
CALL = '{"name": "find_order", "arguments": {"customer": "current"}}'


def main() -> None:
    rng = begin()
    lines = (Path(__file__).parent / "inputs/support_messages.txt").read_text().splitlines()
    columns = zip(*(line.split(" | ") for line in lines if not line.startswith("#")), strict=True)
    texts = dict(zip(("English", "Hindi", "Hinglish"), columns, strict=True))
    texts["JSON"] = tuple(
        json.dumps(
            {
                "order_id": f"OD{rng.integers(10**9, 10**10)}",
                "status": str(rng.choice(["packed", "in_transit", "delivered"])),
                "updated_at": f"2026-11-{rng.integers(10, 30)}T09:{rng.integers(10, 60)}:00Z",
                "items": [
                    {"sku": rng.bytes(4).hex(), "paise": int(rng.integers(9_900, 499_900))}
                    for _ in range(1 + number % 3)
                ],
            }
        )
        for number in range(6)
    )
    texts |= {"code": CODE, "rules": (RULES,), "call": (CALL,)}
    tokenizers = {name: AutoTokenizer.from_pretrained(model) for name, (model, _) in MODELS.items()}

    def count(text: str, name: str = "SmolLM2") -> int:
        return len(tokenizers[name](text, add_special_tokens=False).input_ids)

    def framed(*roles: str) -> int:
        """Tokens in the chat template around messages of one token each."""
        messages = [{"role": role, "content": "ok"} for role in roles]
        text = tokenizers["SmolLM2"].apply_chat_template(messages, tokenize=False)
        return count(text) - len(roles)

    samples = [
        {"kind": kind, "text": text, "tokens": {name: count(text, name) for name in MODELS}}
        for kind, group in texts.items()
        for text in group
    ]
    framing = {role: framed("system", role) - framed("system") for role in ("user", "assistant")}
    save(
        {"samples": samples, "framing": framing},
        licences=dict(MODELS.values()),
        inputs=f"{len(samples)} model-written messages, tool results and code fragments; "
        "only the tokenisers were run.",
    )


if __name__ == "__main__":
    main()
