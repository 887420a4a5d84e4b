"""Generates a client as docs/generated-clients.md says, and builds its program from `programs/`.

Each `build_…` takes the generated folder and some shapes' names, and gives the program's command.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.needs import lacking

ROOT = Path(__file__).parents[2]
CONFIGS = ROOT / "openapi" / "generators"
SCHEMA = ROOT / "openapi" / "openapi.json"
FLATTEN = CONFIGS / "flatten_unions.py"
PROGRAMS = Path(__file__).with_name("programs")
TOOLS = ROOT / ".ci" / "generators"
JAR = TOOLS / "python" / "openapi_generator_cli" / "openapi-generator.jar"
COMPILERS, MORE = TOOLS / "compilers", "make test-languages"
QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]  # these runs are too short for the full optimizer
QUIET_DOTNET = {
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
    "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
    "DOTNET_NOLOGO": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
}


def run(*command, cwd=ROOT, stdin="", **environment):
    done = subprocess.run(
        command, cwd=cwd, input=stdin, env=os.environ | environment, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def program(name):
    return shutil.which(name) or lacking(name)


def installed(path, how="make generators"):
    return path if path.exists() else lacking(f"{path.name}: run `{how}`")


def node_tool(name):
    program("node")
    return installed(TOOLS / "node_modules" / ".bin" / name)


def is_flattened(language):
    return FLATTEN.name in (CONFIGS / f"{language}.yaml").read_text()


def generate(language, folder):
    config, schema = CONFIGS / f"{language}.yaml", SCHEMA
    if is_flattened(language):
        folder.mkdir(exist_ok=True)
        (schema := folder / "flat.json").write_text(run(sys.executable, FLATTEN, SCHEMA))
    only_code = "apiDocs=false,modelDocs=false,apiTests=false,modelTests=false"
    options = ["-c", config, "-i", schema, "-o", folder, "--global-property", only_code]
    run(program("java"), *QUICK_JVM, "-jar", installed(JAR), "generate", *options)


def compile_typescript(folder, name):
    shutil.copy(PROGRAMS / name, folder)
    (folder / "package.json").write_text('{"type": "module"}')
    types = ["--types", "node", "--typeRoots", TOOLS / "node_modules" / "@types", "--skipLibCheck"]
    run(node_tool("tsc"), "--strict", "--module", "nodenext", *types, "--outDir", "built", name, cwd=folder)
    return ["node", folder / "built" / Path(name).with_suffix(".js")]


def build_typescript(folder, _):
    return compile_typescript(folder, "play.ts")


def build_go(folder, shapes):
    renamed = dict(re.findall(r"^  (New\w+): (\w+)", (CONFIGS / "go.yaml").read_text(), re.MULTILINE))
    cases = "".join(f'case "{name}": return new(api.{renamed.get(name, name)})\n' for name in shapes)
    (main := folder / "main").mkdir()
    shutil.copy(PROGRAMS / "play.go", main)
    (main / "shapes.go").write_text(
        'package main\nimport api "example.com/you/rollwright"\n'
        f"func newShape(name string) any {{ switch name {{\n{cases}}}\nreturn nil }}\n"
    )
    unoptimized = "-gcflags=example.com/...=-N -l -dwarf=false"
    run(program("go"), "build", unoptimized, "-o", "play", ".", cwd=main, GOPROXY="off", CGO_ENABLED="0")
    return [main / "play"]


def build_java(folder, _):
    annotations = installed(
        Path("/usr/share/java/jakarta-annotation-api.jar"), "apt install libjakarta-annotation-api-java"
    )
    # The generator's jar holds Jackson too.
    path = ["-cp", os.pathsep.join(map(str, (folder / "built", JAR, annotations)))]
    options = [
        *(f"-J{each}" for each in QUICK_JVM),
        "-proc:none",
        "-encoding",
        "UTF-8",
        "-d",
        folder / "built",
    ]
    run(program("javac"), *options, *path, *folder.glob("src/main/**/*.java"), PROGRAMS / "Play.java")
    return ["java", *QUICK_JVM, *path, "Play"]


def build_csharp(folder, _):
    # Only this file needs NuGet, for Polly's retries.
    (folder / "src/Rollwright/Extensions/IHttpClientBuilderExtensions.cs").unlink()
    (main := folder / "main").mkdir()
    for name in ("Play.cs", "Play.csproj"):
        shutil.copy(PROGRAMS / name, main)
    dotnet = installed(COMPILERS / "lib" / "dotnet" / "dotnet", MORE)
    options = ["--source", main, "--disable-build-servers", "-clp:ErrorsOnly", "-o", "built"]
    run(dotnet, "build", *options, cwd=main, **QUIET_DOTNET)
    return [dotnet, main / "built" / "Play.dll"]


def build_dart(folder, _):
    """`stand_ins.dart` takes the place of the four packages that the client imports from pub.dev."""
    packages = [{"name": "rollwright", "rootUri": "lib"}]
    for name in ("collection", "http", "intl", "meta"):
        (folder / name).mkdir(exist_ok=True)
        (folder / name / f"{name}.dart").write_text(f"export '{(PROGRAMS / 'stand_ins.dart').as_uri()}';")
        packages.append({"name": name, "rootUri": name})
    (folder / "packages.json").write_text(json.dumps({"configVersion": 2, "packages": packages}))
    dart = [installed(COMPILERS / "bin" / "dart", MORE), "--disable-dart-dev"]
    run(*dart, "--packages=packages.json", "--snapshot=play.dill", PROGRAMS / "play.dart", cwd=folder)
    return [*dart, "--enable-asserts", folder / "play.dill"]


def build_kotlin(folder, _):
    """The classes that send requests need OkHttp 4, which Debian lacks, so the program sends its own."""
    gson = installed(Path("/usr/share/java/gson.jar"), "apt install libgoogle-gson-java")
    kotlinc = installed(COMPILERS / "libexec" / "kotlin" / "bin" / "kotlinc", MORE)
    files = [
        each for name in ("models/*", "*Adapter", "Serializer") for each in folder.glob(f"src/**/{name}.kt")
    ]
    options = ["-nowarn", "-cp", gson, "-include-runtime", "-d", folder / "play.jar"]
    run(kotlinc, *options, *files, PROGRAMS / "Play.kt", JAVA_OPTS=" ".join(["-Xmx3g", *QUICK_JVM]))
    return ["java", *QUICK_JVM, "-cp", os.pathsep.join(map(str, (folder / "play.jar", gson))), "PlayKt"]


IN_CI = {"typescript-fetch": build_typescript, "go": build_go, "java": build_java}
BUILDERS = IN_CI | {"csharp": build_csharp, "dart": build_dart, "kotlin": build_kotlin}
