"""Modules that the server has joined must do what the browser would have done with them."""

import pytest

from rollwright.http.bundling import BundlingError, bundle

MODULES = {
    "first.js": """
        import { even as isEven } from "./even.js";
        import { one, two, Box, renamed } from "./values.js";
        ran.push(["first", isEven(4), one, two, new Box().size, renamed(3)]);
    """,
    "even.js": """
        import { odd } from "./odd.js";
        export function even(n) { return n === 0 || odd(n - 1); }
        ran.push("even");
    """,
    "odd.js": """
        import { even } from "./even.js";
        export const odd = (n) => n !== 0 && even(n - 1);
        ran.push("odd");
    """,
    "values.js": """
        export const { one, two } = { one: 1, two: 2 };
        export class Box { size = 3 /* a comment */ - -1 }
        export { odd as renamed } from "./odd.js";
        export const later = async () => await one;
    """,
    "second.js": r"""
        import { one } from "./values.js";
        let count = one // no semicolon
        ++count
        const nothing = () => { return
            1 }
        ran.push([count, nothing(), this, " a ; // b ", `${ "{ c }" } ,
            d`, / [/*] , /.source, one ? .5 : 1, typeof (one), 6 / 3 / 2]);
    """,
}


def bundled(folder, modules, *entries):
    for name, source in modules.items():
        (folder / name).write_text(source, encoding="utf-8")
    return bundle([folder / name for name in entries], lambda specifier, _: folder / specifier)


def test_the_scripts_do_what_the_modules_do(new_page, tmp_path):
    entries = ["first.js", "second.js"]
    scripts = bundled(tmp_path, MODULES, *entries)
    native, joined = new_page(), new_page()
    (tmp_path / "index.html").write_text("<script>ran = []</script>", encoding="utf-8")
    for page in (native, joined):
        page.route("**/*", lambda route: route.fulfill(path=tmp_path / route.request.url.rpartition("/")[2]))
        page.goto("http://localhost/index.html")
    for entry, script in zip(entries, scripts, strict=True):
        native.evaluate("(name) => import(`/${name}`).then(() => {})", entry)
        joined.add_script_tag(content=script)
    assert len(native.evaluate("ran")) == 4
    assert joined.evaluate("ran") == native.evaluate("ran")


@pytest.mark.parametrize(
    "line",
    [
        'import all from "./other.js";',
        'import * as all from "./other.js";',
        'export * from "./other.js";',
        "export default 1;",
        "export default function named() {}",
        "export let changing = 1;",
        'import("./other.js");',
        "import.meta.url;",
        "await 1;",
        "const = ;",
    ],
)
def test_what_cannot_be_joined_is_refused_with_its_line(tmp_path, line):
    with pytest.raises(BundlingError, match=r"main\.js, line 2"):
        bundled(tmp_path, {"main.js": f"const one = 1;\n{line}", "other.js": ""}, "main.js")


def test_a_name_that_is_not_exported_is_refused(tmp_path):
    with pytest.raises(BundlingError, match=r"imports gone, which .*other\.js does not export"):
        bundled(tmp_path, {"main.js": 'import { gone } from "./other.js";', "other.js": ""}, "main.js")
