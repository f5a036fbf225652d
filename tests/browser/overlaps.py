"""Finding text in figures that covers other text, or is cut off."""

# It is set at a phone's size, which is the largest for the figure. A line's box is taller than its
# letters, so the top and bottom sixths do not count.
_OVERLAPS = """root => {
    const found = new Set()
    const look = (within) => {
        for (const svg of within.querySelectorAll(".gd-figure > svg")) {
            svg.style.setProperty("--px", "6px")
            const frame = svg.getBoundingClientRect()
            const boxes = [...svg.querySelectorAll("text")].flatMap((text) => {
                const { left, right, top, bottom, width, height } = text.getBoundingClientRect()
                const box = { left, right, top: top + height / 6, bottom: bottom - height / 6 }
                return width ? [{ ...box, words: text.textContent }] : []
            })
            svg.removeAttribute("style")
            for (const [i, a] of boxes.entries()) {
                const across = a.left > frame.left - 1 && a.right < frame.right + 1
                if (!across || a.top < frame.top - 1 || a.bottom > frame.bottom + 1) {
                    found.add(`${a.words} is cut off`)
                }
                for (const b of boxes.slice(0, i)) {
                    const level = a.top < b.bottom && b.top < a.bottom
                    if (level && a.left < b.right && b.left < a.right) {
                        found.add(`${a.words} covers ${b.words}`)
                    }
                }
            }
        }
    }
    look(root)
    for (const player of root.querySelectorAll("gd-player")) {
        const frame = player.frame
        for (const at of [0, 1, player.last].filter((at) => at !== frame)) {
            player.show(at, 0)
            look(player)
        }
        player.show(frame, 0)
    }
    return [...found]
}"""


def overlaps(within):
    """Return a line for each clash in these figures, over several frames of each player."""
    return within.evaluate(_OVERLAPS)
