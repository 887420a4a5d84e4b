"""`command_pattern`, in the engines that BCDice's clients run it in."""

import json
import subprocess

import pytest

from rollwright.http.bcdice.systems import SYSTEMS
from tests.notation.test_bcdice import CHAT, roll
from tests.notation.test_reading import MEANINGS, as_an_input_method_types

COMMON = [
    *("S2D6", "5B10>=8", "D66", "C(1+2*3)", "C10-3", "choice[a,b]", "choice2[a,b,c]"),
    *("repeat3 2d6", "Sx3 2d6", "x3 S2d6", ".r", ".rd", ".р 3к6", ".бросок 3к6", "/roll@bot 3d6"),
]

# Each reads lines of a pattern, a tab and a text, and prints whether it matches.
JAVA = """
class Match {
  public static void main(String[] unused) throws Exception {
    for (String line : new String(System.in.readAllBytes(), "UTF-8").split("\\n")) {
      String[] parts = line.split("\\t", -1);
      var pattern = java.util.regex.Pattern.compile(parts[0], java.util.regex.Pattern.CASE_INSENSITIVE);
      System.out.println(pattern.matcher(parts[1]).find());
    }
  }
}"""
JAVASCRIPT = """
for (const line of require("fs").readFileSync(0, "utf8").split("\\n")) {
  const [pattern, text] = line.split("\\t");
  console.log(new RegExp(pattern, "i").test(text));
}"""


@pytest.mark.parametrize("engine", ["java", "node"])
def test_the_pattern_finds_every_command_and_no_chat(api, engine, java, node, tmp_path):
    if engine == "java":
        (tmp_path / "Match.java").write_text(JAVA)
        program = [java, tmp_path / "Match.java"]
    else:
        program = [node, "-e", JAVASCRIPT]
    commands = [*COMMON, *(text for texts, _ in MEANINGS for text in texts)]
    cases = []
    for system in ("DiceBot", "InfiniteHorror", "PsiRanks"):
        taken = [text for text in commands if roll(api, text, system).is_success]
        assert set(COMMON) < set(taken)
        typed = [each for text in taken for each in (text, text.upper(), as_an_input_method_types(text))]
        cases += [(system, text, True) for text in typed]
        cases += [(system, text, False) for text in CHAT if text != "w00t" and not text.startswith("asp")]
    lines = "\n".join(f"{SYSTEMS[system].command_pattern}\t{text}" for system, text, _ in cases)
    done = subprocess.run(program, input=lines, capture_output=True, encoding="utf-8", check=True)
    matched = map(json.loads, done.stdout.split())
    assert [case for case, found in zip(cases, matched, strict=True) if found != case[2]] == []
