"""Made-up entries, in any number, for measuring how the build grows."""

import random

PAGE = """---
file_format: mystnb
kernelspec: {{name: python3}}
aliases: [other name {n:03}]
needs: [{needs}]
lab: squared_error_gradient
order: {n}
---

# Term {n:03}

**Term {n:03}** is a line fitted to days that were drawn with stream {n:03}.

:::{{plot}} line
:alt: Twenty points.

The days.
:::

{prose}

$$\\hat y = w x + b$$

```{{code-cell}}
from mldict.ml import least_squares

least_squares([1, 2], [{n}, 1])
```

{claims}

## See also

{links}
"""
CLAIM = ":::{{claim}} t{n:03}-{k}\nThe gradient is {{value}}`t{n:03}-{k}:.0e`.\n:::\n"
SCRIPT = '''"""
Term {n:03}
========

Fit a line.
"""

# %%
from mldict import check, control, rng
from mldict.datasets import made_up_days
from mldict.ml import least_squares, squared_error_gradient

for k in range(4):
    x, y = made_up_days(20, rng({n} + k))
    w = least_squares(x, y)
    check(f"t{n:03}-{{k}}", abs(squared_error_gradient(x, y, w)), below=1e-9, measures="slope")
    control(f"t{n:03}-{{k}}", abs(squared_error_gradient(x, y, 2 * w)), "at twice the weight")

# %%
from mldict.figures import new_figure, save_csv, save_figure

figure, axes = new_figure()
axes.plot(x, y, "o")
save_csv("line", x=x, y=y)
save_figure(figure, "line")
'''
FRONT = "# Generated\n\n```{listing} topic-cards\n```\n\n```{toctree}\nabout\nnotation\n```\n"


def needs(n, topics):
    """The earlier entries that entry ``n`` builds on, when they are dealt in turn to the topics.

    As in the dictionary, they are two or three: one from its own topic, and the rest mostly basics.
    """
    draw = random.Random(n)
    own = range(n % topics, n, topics)[-3:]
    others = [int(n * draw.random() ** 2) for _ in range(draw.choice([1, 2, 2]))] if n > 4 else []
    return sorted({*draw.sample(own, min(len(own), 1)), *others})


def replace_entries(root, count):
    """Swap the entries of a copy of the dictionary for ``count`` made-up ones."""
    patterns = ("docs/terms/*", "docs/guides/*", "docs/paths/*", "docs/manual/*", "gallery/*/*.py")
    for path in [path for pattern in patterns for path in root.glob(pattern)]:
        path.unlink()
    (root / "docs/index.md").write_text(FRONT)
    topics = sorted(path for path in root.glob("gallery/*") if path.is_dir())
    draw = random.Random(0)
    for n in range(count):
        # Every entry is linked from eight others, whatever the count.
        links = " ".join(f"[term](t{(n + 7 * k + 1) % count:03}.md)" for k in range(8))
        words = [f"word{draw.randrange(1000, 5000)}" for _ in range(400)]
        claims = "\n".join(CLAIM.format(n=n, k=k) for k in range(4))
        before = ", ".join(f"t{m:03}" for m in needs(n, len(topics)))
        page = PAGE.format(n=n, needs=before, links=links, claims=claims, prose=" ".join(words))
        (root / f"docs/terms/t{n:03}.md").write_text(page)
        (topics[n % len(topics)] / f"t{n:03}.py").write_text(SCRIPT.format(n=n))
