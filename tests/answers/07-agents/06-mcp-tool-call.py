from course.authoring.answers import edit, equivalent, memorised, right, wrong

edit(
    "everything-offered",
    "if tool.name in offers:",
    "if offers := {tool.name: Offer([], {})} | offers:",
)
edit("schema-not-narrowed", "[name] for name in free}", '[name] for name in schema["properties"]}')
edit(
    "inputs-changed", '{name: schema["properties"][name] for name in free}', 'schema["properties"]'
)
edit("first-block-only", "in result.content)", "in result.content[:1])")
edit("error-as-success", '"is_error": result.is_error', '"is_error": False')
edit("tool-error-raised", 'return message | {"content": error.message}', "raise")
edit(
    "tool-error-raised",
    "    text = ",
    "    if result.is_error:\n        raise RuntimeError(result.content)\n    text = ",
)
edit("model-calls-the-tool", "messages.append(await run_call(call))", "pass")
edit("first-call-only", 'in reply["calls"]:', 'in reply["calls"][:1]:')
edit("request-left-out", "messages.append(reply)", 'messages += [] if reply["calls"] else [reply]')
edit("no-turn-limit", "for _ in range(max_turns):", "while True:")
edit("allowed-by-default", "return f\"There is no tool called {call['name']}.\"", "return None")
edit("too-strict", '.get("const", value)', '.get("const")')
edit("pin-ignored", '.get("const", value)', '.get("enum", value)')
edit(
    "pin-ignored",
    'schema["properties"][name].get("const", value)',
    '(schema["properties"][name].get("const") or value)',
)
edit("extra-argument", 'return f"There is no parameter called {name}."', "continue")
edit(
    "only-pins-required",
    "if name not in arguments:",
    'if name not in arguments and "const" in schema["properties"][name]:',
)
edit("pin-left-out", "if name not in arguments:", "if False:")

equivalent("off_menu: return None -> pass", "A function that runs off its end returns None.")


@wrong("check-after-dispatch")
def hides_the_result():
    async def dispatch(client, call, refusal):
        try:
            result = await client.call_tool(call["name"], call["arguments"])
            text, failed = "\n".join(block.text for block in result.content), result.is_error
        except MCPError as error:
            text, failed = error.message, True
        if reason := refusal(call):
            text, failed = reason, True
        return {"role": "tool", "id": call["id"], "content": text, "is_error": failed}


@memorised
def knows_only_the_shop():
    def off_menu(menu, call):
        if call["name"] != "get_order":
            return f"No {call['name']}."
        if call["arguments"] != {"customer": "c-1", "order": "A17"}:
            return "Check customer, order and staff_notes."


@right
def recursion_and_sets():
    def write_menu(tools, offers):
        def narrow(schema, offer):
            schema = copy.deepcopy(schema)
            for name in list(schema["properties"]):
                if name in offer.pinned:
                    schema["properties"][name] = {"const": offer.pinned[name]}
                elif name not in offer.free:
                    del schema["properties"][name]
            needed = set(schema.get("required", ())) & set(offer.free) | set(offer.pinned)
            return {
                "type": "object",
                "properties": schema["properties"],
                "required": sorted(needed),
            }

        return [
            {
                "name": tool.name,
                "description": "" if tool.description is None else tool.description,
                "parameters": narrow(tool.input_schema, offers[tool.name]),
            }
            for tool in tools
            if tool.name in offers
        ]

    async def dispatch(client, call, refusal):
        text, failed = refusal(call), True
        if text is None:
            try:
                result = await client.call_tool(name=call["name"], arguments=call["arguments"])
            except MCPError as error:
                text = error.message
            else:
                text, failed = "\n".join([part.text for part in result.content]), result.is_error
        return {"role": "tool", "id": call["id"], "content": text, "is_error": failed}

    async def host(model, question, tools, run_call, max_turns):
        async def carry_on(messages, turns):
            if turns == 0:
                return messages
            reply = await model(messages, tools)
            results = [await run_call(call) for call in reply["calls"]]
            return await carry_on([*messages, reply, *results], turns - 1 if results else 0)

        return await carry_on([{"role": "user", "content": question}], max_turns)

    def off_menu(menu, call):
        for tool in menu:
            if tool["name"] == call["name"]:
                rules, given = tool["parameters"]["properties"], call["arguments"]
                faults = (given.keys() - rules) | (tool["parameters"]["required"] - given.keys())
                for name, rule in rules.items():
                    if "const" in rule and given.get(name) != rule["const"]:
                        faults.add(name)
                return f"Check {sorted(faults)}." if faults else None
        return "Unknown tool: " + call["name"]
