"""Alt text for a Matplotlib figure."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gdviz.kit.text.labels import say
from gdviz.widgets.dollars import without_tex


def describe(figure: Figure) -> str:
    """Return the figure's label if the author set one, or else what its titles and axes say."""
    if label := str(figure.get_label()):
        return label
    sentences = [figure.get_suptitle()]
    for axes in figure.axes:
        if axes.get_label() != "<colorbar>":  # nothing public tells a colour bar's axes from others
            sentences += _sentences(axes)
    said = [
        " ".join(without_tex(sentence).split()).rstrip(".") + "."
        for sentence in sentences
        if sentence
    ]
    return " ".join(dict.fromkeys(said)) or say("A plot.")


def _sentences(axes: Axes) -> list[str]:
    sentences = [axes.get_title("left"), axes.get_title(), axes.get_title("right")]
    x, y = axes.get_xlabel(), axes.get_ylabel()
    sentences.append(say("{y} against {x}", x=x, y=y) if x and y else x or y)
    if legend := axes.get_legend():
        names = ", ".join(text.get_text() for text in legend.get_texts())
        sentences.append(say("Shows {names}", names=names))
    return sentences
