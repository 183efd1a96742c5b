"""What every language must do, and where each one's whitespace and comments matter."""

# ruff: noqa: E501

import json
import re

import pytest

from git_grip.analysis import document
from git_grip.analysis.languages import LANGUAGES, language_of
from git_grip.config.settings import Config
from git_grip.engines.builtin.engine import BuiltinEngine
from git_grip.quiz.gate.material import material_for


def notebook(source):
    return json.dumps({"cells": [{"cell_type": "code", "source": source}]})


# fmt: off
# A comment, the name of the definition that holds 17, and a file. `·` may be a space; `¶` a comment.
SAMPLES = {
    "python": ("# a", "f", "¶\ndef f():\n    return ·17\n"),
    "javascript": ("// a", "f", "¶\nfunction f() {\n  return ·17;\n}\n"),
    "typescript": ("// a", "f", "¶\nfunction f(): number {\n  return ·17;\n}\n"),
    "tsx": ("// a", "f", "¶\nfunction f() {\n  return ·<a b={17} />;\n}\n"),
    "go": ("// a", "f", "package a\n¶\nfunc f() int {\n\treturn ·17\n}\n"),
    "rust": ("// a", "f", "¶\nfn f() -> u8 {\n    ·17\n}\n"),
    "java": ("// a", "A.f", "¶\nclass A {\n  int f() {\n    return ·17;\n  }\n}\n"),
    "c": ("// a", "f", "¶\nint f() {\n  return ·17;\n}\n"),
    "cpp": ("// a", "f", "¶\nint f() {\n  return ·17;\n}\n"),
    "shell": ("# a", "f", "¶\nf() {\n  sleep ·17\n}\n"),
    "sql": ("-- a", "t", "¶\nCREATE TABLE t (\n  a INT DEFAULT ·17\n);\n"),
    "yaml": ("# a", "a.b", "¶\na:\n  b: ·17\n"),
    "toml": ("# a", "a.b", "¶\n[a]\nb = ·17\n"),
    "json": ("// a", "a", '¶\n{\n  "a": ·17\n}\n'),
    "markdown": ("<!-- a -->", "A", "# A\n\n¶\n\nWait ·17 days.\n"),
    "ruby": ("# a", "A::B.f", "¶\nclass A::B\n  def f\n    g ·17\n  end\nend\n"),
    "csharp": ("/// <summary>A</summary>", "A.F", "¶\nclass A {\n  int F() {\n    return ·17;\n  }\n}\n"),
    "php": ("/** A. */", "A.f", "<?php\n¶\nclass A {\n  function f() {\n    return ·17;\n  }\n}\n"),
    "kotlin": ("// a", "A.f", "¶\nclass A {\n  fun f(): Int {\n    return ·17\n  }\n}\n"),
    "swift": ("// a", "A.f", "¶\nclass A {\n  func f() -> Int {\n    return ·17\n  }\n}\n"),
    "html": ("<!-- a -->", "a", '<div id="a">\n¶\n  <p>Wait ·17 days</p>\n</div>\n'),
    "css": ("/* a */", "a b", "¶\na b {\n  top: ·17px;\n}\n"),
    "svelte": ("// a", "f", "<script>\n¶\nfunction f() {\n  return ·17;\n}\n</script>\n<p>{f()}</p>\n"),
    "vue": ("// a", "f", '<script setup lang="ts">\n¶\nfunction f(): number {\n  return ·17;\n}\n</script>\n'),
    "hcl": ("# a", "resource.a.b.c", '¶\nresource "a" "b" {\n  c ·= 17\n}\n'),
    "dockerfile": ("# a", "", "FROM a\n¶\nRUN sleep ·17\n"),
    "notebook": ("# a", "f", "¶\ndef f():\n    return ·17\n"),
}

TRIVIAL = [
    ("a.rb", "def f a; g a, 'b' end\nh { |x| x }\n", 'def f(a)\n  g(a, "b")\nend\nh do |x|\n  x\nend\n'),
    ("a.rb", "# Old.\n=begin\nb\n=end\nx = 'it' # c\n", "x = 'it'\n"),
    ("a.rb", "x = <<~T\n  a\n    #{b+1}\nT\n", "x = <<~T\n    a\n      #{b + 1}\n  T\n"),
    ("Gemfile", "gem 'a'\n", 'gem "a" # b\n'),
    ("bin/run", "#!/usr/bin/env ruby\nf 1\n", "#!/usr/bin/env ruby\nf(1)\n"),
    ("a.cs", "using B;using A;class C{int[] x={1,2};}\n", "using A;\nusing B;\nclass C\n{\n    int[] x = { 1, 2, };\n}\n"),
    ("a.php", "<?php\n$a=array('b',NULL,new C);\n", '<?php\n\n$a = ["b", null, new C()];\n'),
    ("a.kt", "fun f(a:Int){g(a);h()\n}\n", "fun f(\n    a: Int,\n) {\n    g(a)\n    h()\n}\n"),
    ("a.swift", 'let a=b+1;let c = """\n  d\n  """\n', 'let a = b + 1\nlet c = """\n    d\n    """\n'),
    ("a.html", "<ul><li class='a  b'>c <b>d</b><br></li></ul>\n", '<ul>\n  <li class="a b">\n    c\n    <b>d</b> <br />\n  </li>\n</ul>\n'),
    ("a.html", "<script>f(1,'a')</script><style>a{b:c}</style>\n", '<script>\n  f(1, "a"); // b\n</script>\n<style>\n  a { b: c; }\n</style>\n'),
    ("a.html", "<button>a</button>\n", "<button>\n  a\n</button>\n"),
    ("a.html", '<a {% if b %}c{% endif %} d="{{ e }}{g}">f</a>\n', '<a {% if b %}c{% endif %}\n   d="{{ e }}{g}">f</a>\n'),
    ("a.html", '<script>\nf("{{ a }}") // b\n</script>\n', '<script>\nf("{{ a }}") // c\n</script>\n'),
    ("a.css", "a>b,c{margin:.50em 0;content:'d'}\n", 'a > b,\nc {\n  margin: 0.5em 0;\n  content: "d";\n}\n'),
    ("a.vue", "<template><!-- teh --><p :a=\"b+1\">{{c<1}}</p></template>\n", '<template>\n  <!-- the -->\n  <p :a="b + 1">{{ c < 1 }}</p>\n</template>\n'),
    ("a.vue", '<style lang="scss">\na{&:hover{b:$c}} // teh\n</style>\n', '<style lang="scss">\na {\n  &:hover { b: $c; } // the\n}\n</style>\n'),
    ("a.svelte", "{#if a>1}<b on:click={()=>f('c')}>d</b>{/if}\n", '{#if a > 1}\n  <b on:click={() => f("c")}>\n    d\n  </b>\n{/if}\n'),
    ("main.tf", 'a {\n  b = "${c+1}"\n  long = [1,2]\n}\n', 'a {\n  b    = "${c + 1}"\n  long = [1, 2,]\n}\n'),
    ("Dockerfile.dev", 'from a as b\nRUN c && d\nCMD ["e","f"]\n', 'FROM a AS b\n\nRUN c \\\n  # g\n  && d\nCMD ["e", "f"]\n'),
    ("Dockerfile", "ENV A b\nRUN <<T bash\n  c;d\nT\n", "ENV A=b\nRUN <<T bash\nc\nd # e\nT\n"),
    ("a.html", "<textarea a=b c=d> e</textarea>\n", "<textarea\n  a=b\n  c=d\n> e</textarea>\n"),
    ("a.html", "{# teh #} {% if a == 'b' %}\n", '{# the #} {% if a == "b" %}\n'),
    ("a.css", "@media(a:b){c{d:e}}\n", "@media (a: b) { c { d: e } }\n"),
    ("a.html", "<P>a<BR></P>\n", "<p>\n  a<br>\n</p>\n"),
    ("a.kt", "fun f(): Int {\n  return g(1)\n}\n", "fun f(): Int =\n  g(1)\n"),
    ("a.cs", 'F("a b c");\n', 'F("a " +\n  "b " + "c");\n'),
    ("A.java", 'class A { String a = "b c"; }\n', 'class A { String a = "b "\n  + "c"; }\n'),
    ("a.sql", "PRAGMA a=OFF;\n", "PRAGMA a = OFF;\n"),
    ("a.html", '<a onclick="f(1,2);">b</a>\n', '<a onclick="f(1, 2)">b</a>\n'),
    ("a.css", "a{b : #ABC -.3em}\n", "a {\n  b: #abc -0.3em;\n}\n"),
    ("a.ts", "const a = await f() as B\n", "const a = (await f()) as B;\n"),
    ("a.kt", "fun f(): A {\n  throw B()\n}\nval c = when (d) {\n  1 -> e()\n}\n", "fun f(): A = throw B()\nval c = when (d) {\n  1 -> {\n    e()\n  }\n}\n"),
    # Renames of local variables.
    ("a.rb", 'def f\n  a = g\n  h { |x| "#{a} #{x.a}" }\nend\n', 'def f\n  b = g\n  h { |y| "#{b} #{y.a}" }\nend\n'),
    ("a.cs", "class A { int F() { var a = G(); return a + c.a; } }\n", "class A { int F() { var b = G(); return b + c.a; } }\n"),
    ("a.php", '<?php\nfunction f() { $a = g(); return "$a" . $c->a; }\n', '<?php\nfunction f() { $b = g(); return "$b" . $c->a; }\n'),
    ("a.kt", "fun f() {\n  val a = g()\n  h(a = a)\n}\n", "fun f() {\n  val b = g()\n  h(a = b)\n}\n"),
    ("a.swift", "func f() {\n  let a = g()\n  h(a + c.a)\n}\n", "func f() {\n  let b = g()\n  h(b + c.a)\n}\n"),
    ("a.vue", "<script>\nfunction f() { const a = g(); return a }\n</script>\n", "<script>\nfunction f() { const b = g(); return b }\n</script>\n"),
    # Moves within a file.
    ("a.cs", "class A {\n void F() {}\n void G() {}\n}\n", "class A {\n void G() {}\n void F() {}\n}\n"),
    ("a.php", "<?php\nclass A {\n function f() {}\n function g() {}\n}\n", "<?php\nclass A {\n function g() {}\n function f() {}\n}\n"),
    ("a.kt", "class A {\n fun f() {}\n fun g() {}\n}\n", "class A {\n fun g() {}\n fun f() {}\n}\n"),
    ("a.swift", "class A {\n func f() {}\n func g() {}\n}\n", "class A {\n func g() {}\n func f() {}\n}\n"),
    ("a.tf", 'variable "a" {}\nvariable "b" {}\n', 'variable "b" {}\nvariable "a" {}\n'),
]

REAL = [
    ("a.rb", "f a\n", "f\na\n"),
    ("a.rb", "f - 1\n", "f -1\n"),
    ("a.rb", "f[1]\n", "f [1]\n"),
    ("a.rb", "f a { b }\n", "f a do b end\n"),
    ("a.rb", "f { |a| a }\n", "f { |a,| a }\n"),
    ("a.rb", "def f\n  super\nend\n", "def f\n  super()\nend\n"),
    ("a.rb", "x = '#{a}'\n", 'x = "#{a}"\n'),
    ("a.rb", "x = <<-T\n  a\nT\n", "x = <<-T\n    a\nT\n"),
    ("a.rb", "x = <<~T\n  a\n  b\nT\n", "x = <<~T\n  a\n    b\nT\n"),
    ("a.rb", "x = / a/\n", "x = /a/\n"),
    ("a.rb", "# frozen_string_literal: true\nx\n", "x\n"),
    ("a.rb", "# typed: strict\nx\n", "# typed: false\nx\n"),
    ("a.rb", "# encoding: binary\nx\n", "# a\n# encoding: binary\nx\n"),
    ("a.rb", "x\n__END__\n# a\n", "x\n__END__\n# b\n"),
    ("a.rb", "require 'b'\nrequire 'a'\n", "require 'a'\nrequire 'b'\n"),
    ("a.rb", "def f\n  g(a)\n  a = 1\nend\n", "def f\n  g(b)\n  b = 1\nend\n"),
    ("a.rb", "def f\n  a = 1\n  g(a:)\nend\n", "def f\n  b = 1\n  g(a:)\nend\n"),
    ("a.rb", "def f\n  a = 1\n  g(binding)\nend\n", "def f\n  b = 1\n  g(binding)\nend\n"),
    ("a.rb", "def f\n  a = 1\n  g { a = 2 }\n  a\nend\n", "def f\n  a = 1\n  g { b = 2 }\n  a\nend\n"),
    ("a.cs", 'var a = $"{b:N 2}";\n', 'var a = $"{b:N2}";\n'),
    ("a.cs", 'var a = @"b\n c";\n', 'var a = @"b\n  c";\n'),
    ("a.cs", "var a = typeof(B<>);\n", "var a = typeof(B<,>);\n"),
    ("a.cs", "#if A\nusing B;\n#endif\nusing C;\n", "#if A\nusing C;\n#endif\nusing B;\n"),
    ("a.cs", "class A { void F() { var a = 1; G(new { a }); } }\n", "class A { void F() { var b = 1; G(new { b }); } }\n"),
    ("a.cs", "class A { void F() { var a = 1; G(a: a); } }\n", "class A { void F() { var b = 1; G(b: b); } }\n"),
    ("a.cs", "class A { void F(int a) { G(a); } }\n", "class A { void F(int b) { G(b); } }\n"),
    ("a.php", "<?php\nf();\n", "\n<?php\nf();\n"),
    ("a.php", "<?php f(); ?>\n", "<?php f(); ?>\n\n"),
    ("a.php", "<?= $a ?> <?= $b ?>\n", "<?= $a ?><?= $b ?>\n"),
    ("a.php", "<?php\nf('$a');\n", '<?php\nf("$a");\n'),
    ("a.php", "<?php\n// a\nf();\n", "<?php\n// a ?>\nf();\n"),
    ("a.php", '<?php\n/** @Route("/a") */\nfunction f() {}\n', '<?php\n/** @Route("/b") */\nfunction f() {}\n'),
    ("a.php", "<?php\nf(<<<T\n  a\n  T);\n", "<?php\nf(<<<T\n  a\nT);\n"),
    ("a.php", "<?php\nfunction f() { $a = 1; return compact('a'); }\n", "<?php\nfunction f() { $b = 1; return compact('a'); }\n"),
    ("a.kt", "fun f() {\n  val a = b - c\n}\n", "fun f() {\n  val a = b\n  - c\n}\n"),
    ("a.kt", "fun f() {\n  return g()\n}\n", "fun f() {\n  return\n  g()\n}\n"),
    ("a.kt", "fun f() {\n  g(a)\n}\n", "fun f() {\n  g\n  (a)\n}\n"),
    ("a.kt", 'val a = """\n b\n"""\n', 'val a = """\n  b\n"""\n'),
    ("a.kt", "fun f() {\n  val a = a\n  g(a)\n}\n", "fun f() {\n  val b = b\n  g(b)\n}\n"),
    ("a.kt", 'fun f() {\n  val a = 1\n  g("$a")\n}\n', 'fun f() {\n  val b = 1\n  g("$a")\n}\n'),
    ("a.swift", "let a = b\n  - c\n", "let a = b\n  -c\n"),
    ("a.swift", "g(a)\n", "g\n(a)\n"),
    ("a.swift", "// swift-tools-version:5.0\nf()\n", "// swift-tools-version:6.0\nf()\n"),
    ("a.swift", "func f() {\n  let a = 1\n  g(a: a)\n}\n", "func f() {\n  let b = 1\n  g(b: b)\n}\n"),
    ("a.swift", "class A {\n#if B\n func f() {}\n#endif\n func g() {}\n}\n", "class A {\n#if B\n func g() {}\n#endif\n func f() {}\n}\n"),
    ("a.html", "<b>a</b> <i>b</i>\n", "<b>a</b><i>b</i>\n"),
    ("a.html", "<p><img src=a> b</p>\n", "<p><img src=a>b</p>\n"),
    ("a.html", "<p>a<!-- c -->b</p>\n", "<p>a <!-- c -->b</p>\n"),
    ("a.html", "<pre>a\n b</pre>\n", "<pre>a\n  b</pre>\n"),
    ("a.html", "<textarea> a</textarea>\n", "<textarea>  a</textarea>\n"),
    ("a.html", '<a title="b c"></a>\n', '<a title="b  c"></a>\n'),
    ("a.html", '<a title=" "></a>\n', '<a title=""></a>\n'),
    ("a.html", "<p>{% if a %}</p>\n", "<p>{% if\na %}</p>\n"),
    ("a.html", "<!-- {% if a %} -->\n", "<!-- {% if b %} -->\n"),
    ("a.html", "<!--[if IE 8]><p><![endif]-->\n", "<!--[if IE 9]><p><![endif]-->\n"),
    ("a.html", "<script>x = {{ a }}</script>\n", "<script>x = { { a } }</script>\n"),
    ("a.html", '<script type="text/x-a">// b</script>\n', '<script type="text/x-a">// c</script>\n'),
    ("a.html", "<button>a</button>b\n", "<button>a</button> b\n"),
    ("a.html", '<a {% if b %}c="d e"{% endif %}></a>\n', '<a {% if b %}c="d  e"{% endif %}></a>\n'),
    ("a.html", "<a b {% if c %}d{% endif %}></a>\n", "<a b{% if c %}d{% endif %}></a>\n"),
    ("a.html", "<script>f('a', {{ b }})</script>\n", "<script>f('a', {{\nb }})</script>\n"),
    ("a.html", "<script>f('{{ a }}')</script>\n", '<script>f("{{ a }} ")</script>\n'),
    ("a.php", "<?php\n$a = ($b and $c);\n", "<?php\n$a = $b and $c;\n"),
    ("a.css", ".a .b { c: d }\n", ".a.b { c: d }\n"),
    ("a.css", "a { b :hover { c: d } }\n", "a { b:hover { c: d } }\n"),
    ("a.css", "a { .b & { c: d } }\n", "a { .b& { c: d } }\n"),
    ("a.css", "a { b: calc(1px + 2px) }\n", "a { b: calc(1px+2px) }\n"),
    ("a.css", "a { b: c }\n", "// d\na { b: c }\n"),
    ("a.css", "@media (a) and (b) { c { d: e } }\n", "@media (a) and(b) { c { d: e } }\n"),
    ("a.vue", "<template><b>a</b> <i>b</i></template>\n", "<template><b>a</b>\n<i>b</i></template>\n"),
    ("a.vue", '<template><p v-if="a > 1"/></template>\n', '<template><p v-if="a >= 1"/></template>\n'),
    ("a.vue", '<template lang="pug">\na\n  b\n</template>\n', '<template lang="pug">\na\nb\n</template>\n'),
    ("a.vue", '<style lang="scss">\na { & .b { c: d } }\n</style>\n', '<style lang="scss">\na { &.b { c: d } }\n</style>\n'),
    ("a.vue", "<script setup>\nconst a = 1\nf(a)\n</script>\n<template>{{ a }}</template>\n", "<script setup>\nconst b = 1\nf(b)\n</script>\n<template>{{ a }}</template>\n"),
    ("a.vue", "<script setup>\nimport A from './a'\nf(A)\n</script>\n<template><A/></template>\n", "<script setup>\nimport B from './a'\nf(B)\n</script>\n<template><A/></template>\n"),
    ("a.svelte", "<p>{a} {b}</p>\n", "<p>{a}{b}</p>\n"),
    ("a.svelte", '<p title="a {b}"></p>\n', '<p title="a{b}"></p>\n'),
    ("a.svelte", "<p></p>\n", "<!-- svelte-ignore a11y -->\n<p></p>\n"),
    ("a.tf", 'a = "b ${c}"\n', 'a = "b${c}"\n'),
    ("a.tf", "a = <<T\n b\nT\n", "a = <<T\n  b\nT\n"),
    ("a.tf", "a = <<T\n# b\nT\n", "a = <<T\n# c\nT\n"),
    ("a.tf", "a = 1\n", "# trivy:ignore:B\na = 1\n"),
    ("Dockerfile", "# syntax=a:1\nFROM a\n", "# syntax=a:2\nFROM a\n"),
    ("Dockerfile", "# syntax=a:1\nFROM a\n", "\n# syntax=a:1\nFROM a\n"),
    ("Dockerfile", "RUN a \\\nb\n", "RUN a\\\nb\n"),
    ("Dockerfile", "RUN a \\\n  USER b\n", "RUN a\n  USER b\n"),
    ("Dockerfile", 'RUN a "b \\\n c"\n', 'RUN a "b \\\n   c"\n'),
    ("Dockerfile", "RUN a # b\n", "RUN a # c\n"),
    ("Dockerfile", "COPY a b # c\n", "COPY a b # d\n"),
    ("Dockerfile", "RUN <<T cat >a\n# b\nT\n", "RUN <<T cat >a\n# c\nT\n"),
    ("Dockerfile", "RUN <<T python3\n a\nT\n", "RUN <<T python3\na\nT\n"),
    ("Dockerfile", "RUN <<T cat >a\n\nT\n", "RUN <<T cat >a\n\n\nT\n"),
    ("Dockerfile", "RUN <<T sh\n# $(a)\nT\n", "RUN <<T sh\n# $(b)\nT\n"),
    ("Dockerfile", "RUN <<T\nsleep 1\nT\n", "RUN <<T\nsleep 2\nT\n"),
    ("a.html", "{% a '#{b}' %}\n", '{% a "#{b}" %}\n'),
    ("a.html", "{# {% if a %} #}\n", "{% if a %}\n"),
    ("a.html", "{# a #}\n", "a\n"),
    ("a.vue", "<template>a<Link/>b</template>\n", "<template>a <Link/> b</template>\n"),
    ("a.kt", "fun f() {\n  return g(1)\n}\n", "fun f() = g(1)\n"),
    ("a.kt", "fun f(): A {\n  return g(1)\n}\n", "fun f(): A {\n  g(1)\n}\n"),
    ("a.kt", "fun f(): A {\n  return g(1)\n}\n", "fun f(): A = { g(1) }\n"),
    ("a.kt", "fun f(): A {\n  return g(1)\n}\n", "fun f(): A {\n  return\n  g(1)\n}\n"),
    ("a.cs", 'F("a b");\n', 'F("a" + "b");\n'),
    ("a.cs", 'F("a");\n', 'F("a"u8);\n'),
    ("A.java", 'class A { int a = "b c".length(); }\n', 'class A { int a = "b " + "c".length(); }\n'),
    ("a.sql", "PRAGMA a='b c';\n", "PRAGMA a='b  c';\n"),
    ("a.sql", "PRAGMA a -- b\n=OFF;\n", "PRAGMA a -- b =OFF;\n"),
    ("a.js", "function f() { let a = 0; g(() => { let b = a += 1; h(b) }) }\n", "function f() { let b = 0; g(() => { let b = b += 1; h(b) }) }\n"),
    ("a.py", "_a = 1\ndef f():\n    _b = _a + 1\n    return _b\n", "_b = 1\ndef f():\n    _b = _b + 1\n    return _b\n"),
    ("a.c", "void f() { int a = 1; { int b = a; g(b); } }\n", "void f() { int b = 1; { int b = b; g(b); } }\n"),
    ("a.html", '<a onclick="f(1)">b</a>\n', '<a onclick="f(2)">b</a>\n'),
    ("a.vue", '<style lang="scss">\na:not(#ABC) { b: c }\n</style>\n', '<style lang="scss">\na:not(#abc) { b: c }\n</style>\n'),
    ("a.css", "a { b: -.3em }\n", "a { b: .3em }\n"),
    ("a.ts", "const a = await f() as B\n", "const a = f() as B\n"),
    ("a.ts", "const a = (await f()) as B\n", "const a = (f()) as B\n"),
    ("a.ts", "const a = await f() as B\n", "const a = await f() as C\n"),
    ("a.kt", "fun f(): A {\n  throw B()\n}\n", "fun f(): A {\n  return B()\n}\n"),
    ("a.html", "<pre a=b>c</pre>\n", "<pre a=d>c</pre>\n"),
    ("Dockerfile", "ENV A b c\n", "ENV A b  c\n"),
]
# fmt: on


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_the_contract_of_a_language(scratch, language):
    comment, symbol, sample = SAMPLES[language.name]
    path = f"src/a.{language.endings[-1]}"
    written = notebook if language.name == "notebook" else str

    def sides(edited):
        return [{path: written(re.sub("[·¶]", "", text))} for text in (sample, edited)]

    def plan(edited):
        return scratch.plan(*sides(edited))

    spaced, commented = sample.replace("·", " "), sample.replace("¶", comment)
    assert [change.kind for change in plan(spaced).changes] == ["formatting"]
    assert [change.kind for change in plan(commented).changes] == ["comment"]
    (target,) = plan(spaced.replace("¶", comment).replace("17", "18")).targets
    assert target.symbol == symbol
    material = material_for(
        scratch.repo, *scratch.commit(*sides(sample.replace("17", "18"))), Config()
    )
    assert BuiltinEngine().write(material, 0, set()).questions[0].form == "plant"
    if language.name != "shell":
        assert plan(spaced.replace("\n", "\r\n")).targets == ()
    for section in ("form", "names", "embeds"):
        assert document._compiled(language, "\n".join(document._patterns(language, section)))


@pytest.mark.parametrize(("path", "before", "after"), TRIVIAL)
def test_gets_no_question(scratch, path, before, after):
    plan = scratch.plan({path: before}, {path: after})
    assert plan.changes
    assert plan.targets == ()


@pytest.mark.parametrize(("path", "before", "after"), REAL)
def test_is_asked_about(scratch, path, before, after):
    assert scratch.plan({path: before}, {path: after}).targets


def test_a_component_that_still_uses_a_renamed_function_stops_the_proof(scratch):
    module = "export function total() {}\ntotal();\n"
    before, after = {"src/a.js": module}, {"src/a.js": module.replace("total", "amount")}
    user = {"src/b.vue": "<template><p>{{ cart.total() }}</p></template>\n"}
    assert scratch.plan(before, after).targets == ()
    assert scratch.plan(before | user, after | user).targets


def test_a_grammar_that_fails_to_load_costs_only_its_language(scratch, monkeypatch, capsys):
    broken = language_of("a.rb")._replace(grammar="tree_sitter_absent")
    real = document.language_of
    monkeypatch.setattr(document, "language_of", lambda p: broken if p[-2:] == "rb" else real(p))
    paths = ("a.rb", "b.rb", "c.py")
    plan = scratch.plan(dict.fromkeys(paths, "f(1)\n"), dict.fromkeys(paths, "f( 1 )\n"))
    assert [change.file.path for change in plan.targets] == ["a.rb", "b.rb"]
    assert capsys.readouterr().err.count("the ruby grammar did not load") == 1
