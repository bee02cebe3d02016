"""An upper bound for the extracts of one node.

An extract beats a fitness of `target` only if hits - target * (base + slope * tokens) is positive (Dinkelbach).
Hits do not add up over sentences, since a gram earns less each time. So each gram gets a price (Lagrange):
a sentence earns at most that price for it, and whatever the gram could earn above its price is granted once.
What is left is a knapsack, which dynamic programming solves exactly, with the cut sentence and the bigrams
that cross sentence ends. Any prices give a valid bound; `branching` looks for those that give a low one.
"""

from evosum import Floats, Indices, kernel
from evosum_builtin.exact.arrays import IMPOSSIBLE, PART, TAKEN, WHOLE, Node, Text

ROUNDING = 1e-9

# These kernels allocate nothing. Counting references to their many arrays would cost more than their work,
# and so would compiling an entry from Python for those that only other kernels call.
inner_kernel = kernel(_nrt=False, no_cpython_wrapper=True)


@inner_kernel
def take(text: Text, node: Node, status: Indices) -> tuple[float, float, int]:
    """Count the taken sentences, and rule out what no longer fits. Returns their hits, tokens and room."""
    for gram in range(len(node.held)):
        node.held[gram] = node.supply[gram] = node.holders[gram] = 0
    hits, tokens, room, last = 0.0, 0.0, text.most, -1
    for sentence in range(len(status)):
        if status[sentence] == TAKEN:
            for gram in text.grams[text.starts[sentence] : text.starts[sentence + 1]]:
                gain = text.gains[gram, node.held[gram]]
                hits += gain
                node.held[gram] += gain > 0
            tokens += text.lengths[text.offsets[sentence] + text.costs[sentence]]
            room, last = room - text.costs[sentence], sentence
    for sentence in range(len(status)):
        if text.costs[sentence] > room:
            status[sentence] &= ~WHOLE
        if sentence < last or room == 0:
            status[sentence] &= ~PART
    return hits, tokens, room


@inner_kernel
def gather(text: Text, node: Node, status: Indices) -> int:
    """List the items, with the grams and links by which they can still earn. Returns their number."""
    count = end = links = 0
    _forget_heads(node.in_use)
    for sentence in range(len(status)):
        if not status[sentence]:
            continue
        for link in range(text.link_spans[sentence, 0], text.link_spans[sentence, 1]):
            head, gram = text.links[link, 0], text.links[link, 1]
            if node.in_use[head] and text.gains[gram, node.held[gram]] > 0:
                node.links[links, 0], node.links[links, 1] = head, gram
                node.holders[gram] += 1
                node.supply[gram] += 1
                links += 1
        if status[sentence] == TAKEN:  # no link reaches past it
            _forget_heads(node.in_use)
        else:
            start = end
            for place in range(text.starts[sentence], text.starts[sentence + 1]):
                gram = text.grams[place]
                cap = text.gains[gram, node.held[gram] + node.used[gram]]
                if cap > 0:
                    node.grams[end], node.caps[end], node.words[end] = gram, cap, text.words[place]
                    node.holders[gram] += node.used[gram] == 0
                    node.supply[gram] += 1
                    node.used[gram] += 1
                    end += 1
            for place in range(start, end):
                node.used[node.grams[place]] = 0
        node.in_use[text.heads[sentence]] = 1
        node.items[count], node.shares[count] = sentence, 0.0
        count += 1
        node.starts[count], node.link_starts[count] = end, links
    return count


@inner_kernel
def solve(text: Text, node: Node, status: Indices, prices: Floats, count: int, room: int, charge: float) -> float:
    """Fill `node.table` for these prices and a `charge` per token. Returns the most that the items are worth."""
    width = room + 1
    later = node.table[count * width :]
    for left in range(width):
        later[left] = 0.0 if text.most - left >= text.least else IMPOSSIBLE
    _forget_heads(node.in_use)
    for item in range(count - 1, -1, -1):
        sentence = node.items[item]
        state, cost, offset = status[sentence], text.costs[sentence], text.offsets[sentence]
        parts, earned = node.part_values[offset : offset + cost + 1], 0.0
        if state & PART:
            for words in range(len(parts)):
                parts[words] = 0.0
        for place in range(node.starts[item], node.starts[item + 1]):
            price, cap = prices[node.grams[place]], node.caps[place]
            earned += price if price < cap else cap
            parts[node.words[place] + 1] = earned
        value = earned - charge * text.lengths[offset + cost] if state & WHOLE else IMPOSSIBLE
        if state & PART:
            lengths, earned, parts[0] = text.lengths[offset:], 0.0, IMPOSSIBLE
            for words in range(1, cost):
                earned = parts[words] if parts[words] > earned else earned
                parts[words] = earned - charge * lengths[words]
        else:
            parts = node.nothing

        head, onward = text.heads[sentence], later
        node.onward[item] = (item + 1 + count * node.in_use[head]) * width
        if node.in_use[head]:
            onward = node.table[node.onward[item] :]
            _better(onward[:width], later, node.by_head[head], 0.0)
        if state == TAKEN:  # it is paid for, and cannot be skipped
            cost, value, later = 0, 0.0, node.nothing
            _forget_heads(node.in_use)
        node.values[item] = value
        short = cost if cost < width else width  # with less room than this, it cannot be whole

        row = node.table[item * width :]
        _better(row[:short], later, parts, 0.0)
        _better(row[short:width], later[short:], onward, value)
        for link in range(node.link_starts[item], node.link_starts[item + 1]):
            head, price = node.links[link, 0], prices[node.links[link, 1]]
            linked = node.by_head[head]
            others = linked if node.in_use[head] else node.nothing
            _better(linked[:short], others, parts, price)
            _better(linked[short:width], others[short:], onward, value + price)
            node.in_use[head] = 1
        later = row
    return later[room]


@inner_kernel
def trace(text: Text, node: Node, status: Indices, prices: Floats, count: int, room: int) -> tuple[int, float]:
    """Put the table's best extract in `path` and its grams in `used`. Returns its size and its tokens."""
    size, tokens, head, goal = 0, 0.0, 0, node.table[room]
    for item in range(count):
        sentence = node.items[item]
        state, offset = status[sentence], text.offsets[sentence]
        words = 0 if state == TAKEN else text.costs[sentence]
        whole = words <= room
        if whole:
            worth = node.values[item] + node.table[node.onward[item] + room - words]
        else:
            words, worth = room, node.part_values[offset + room] if state & PART else IMPOSSIBLE
        joint, price = -1, -1.0
        for link in range(node.link_starts[item], node.link_starts[item + 1]):
            if node.links[link, 0] == head and prices[node.links[link, 1]] > price:
                joint, price = node.links[link, 1], prices[node.links[link, 1]]
        if worth + (price if joint >= 0 else 0.0) < goal - ROUNDING and state != TAKEN:
            continue
        if joint >= 0:
            node.used[joint] += 1
        for place in range(node.starts[item], node.starts[item + 1]):
            node.used[node.grams[place]] += node.words[place] < words
        node.shares[item] += whole
        node.path[size] = sentence
        size, room, tokens = size + (state != TAKEN), room - words, tokens + text.lengths[offset + words]
        head, goal = text.heads[sentence], node.table[node.onward[item] + room]
    return size, tokens


@inner_kernel
def exclude(text: Text, node: Node, status: Indices, prices: Floats, count: int, room: int, needed: float) -> None:
    """Rule out each use of an item with which the items cannot be worth more than `needed`."""
    width = room + 1
    earlier, linked, after = node.spare[0, :width], node.spare[1, :width], node.spare[2, :width]
    for left in range(width):
        earlier[left] = 0.0 if left == room else IMPOSSIBLE
    _forget_heads(node.in_use)
    for item in range(count):
        sentence, value, before = node.items[item], node.values[item], earlier
        for link in range(node.link_starts[item], node.link_starts[item + 1]):
            if node.in_use[node.links[link, 0]]:
                _better(linked, before, node.by_head[node.links[link, 0]], prices[node.links[link, 1]])
                before = linked
        taken = status[sentence] == TAKEN
        cost = 0 if taken else text.costs[sentence]
        short = cost if cost < width else width
        if status[sentence] & PART and not _any(before[:short], node.part_values[text.offsets[sentence] :], needed):
            status[sentence] &= ~PART
        if taken:
            _forget_heads(node.in_use)
        elif not _any(before[short:], node.table[node.onward[item] :], needed - value):
            status[sentence] &= ~WHOLE
            continue
        for left in range(width):
            after[left] = before[left + short] + value if left + short < width else IMPOSSIBLE
        _better(earlier, node.nothing if taken else earlier, after, 0.0)
        head = text.heads[sentence]
        if head:
            _better(node.by_head[head, :width], node.by_head[head] if node.in_use[head] else node.nothing, after, 0.0)
            node.in_use[head] = 1


@inner_kernel
def _better(out: Floats, one: Floats, other: Floats, bonus: float) -> None:
    for place in range(len(out)):
        worth = other[place] + bonus
        out[place] = worth if worth > one[place] else one[place]


@inner_kernel
def _any(one: Floats, other: Floats, needed: float) -> bool:
    """Whether the two add up to more than `needed` at any place."""
    count = 0
    for place in range(len(one)):
        count += one[place] + other[place] > needed
    return count > 0


@inner_kernel
def _forget_heads(in_use: Indices) -> None:
    for head in range(len(in_use)):
        in_use[head] = 0
