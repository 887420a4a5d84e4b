from tests.generated import generated_files


def test_the_generated_files_are_current():
    for path, text in generated_files().items():
        assert path.read_text(encoding="utf-8") == text, f"{path.name} is out of date: run `make openapi`"
