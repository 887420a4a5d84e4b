"""A cache that follows `sync`, and checks each answer against the law and for secrecy."""


class Screen:
    def __init__(self, caller):
        self.caller, self.place, self.view, self.deltas = caller, {}, {}, 0

    def step(self):
        """Ask once, and apply the answer."""
        return self.apply(self.caller.get("/sync", **self.place))

    def apply(self, answer):
        sent = {each["id"]: (kind, each) for kind, items in answer["resources"].items() for each in items}
        if answer["whole"]:
            assert answer["gone"] == []
            self.view = {"resources": {}, "allowed": {}}
        else:
            self._check_delta(answer, sent)
        for each in answer["gone"]:  # a KeyError here is an id that the caller never saw
            del self.view["resources"][each], self.view["allowed"][each]
        self.view["resources"] |= sent
        self.view["allowed"] |= answer["allowed"]
        self.view |= {name: answer[name] for name in ("as_of_seq", "epoch", "table", "me")}
        assert self.view["allowed"].keys() == {answer["table"]["id"], *self.view["resources"]}
        self.place = {"since": answer["as_of_seq"], "epoch": answer["epoch"]}
        self.place |= {"cursor": answer["next"]} if answer["next"] else {}
        return answer

    def _check_delta(self, answer, sent):
        self.deltas += 1
        assert answer["me"]["role"] == self.view["me"]["role"]
        assert [each["seq"] - 1 for each in answer["events"]] == list(
            range(self.place["since"], answer["as_of_seq"])
        )
        # To resend what has not changed, or its list, would tell that a hidden event touched it.
        assert not [each for each in sent if sent[each] == self.view["resources"].get(each)]
        if not (sent or answer["gone"]) and {each["type"] for each in answer["events"]} <= {"hidden"}:
            assert answer["allowed"] == {}

    def catch_up(self):
        while self.step()["next"]:
            pass
        return self.view

    def assert_law(self):
        assert self.catch_up() == Screen(self.caller).catch_up()
