"""An upper bound for the extracts of one node.

An extract beats a fitness of `target` only if hits - target * (base + slope * tokens) is positive (Dinkelbach).
Hits do not add up over sentences, since a gram earns less each time. So each gram gets a price (Lagrange):
a sentence earns at most that price for it, and whatever the gram could earn above its price is granted once.
What is left is a knapsack, which dynamic programming solves with the budget's own rule, cut included.
Any prices give a valid bound; `branching` looks for those that give a low one.
"""

from evosum import Floats, Indices, kernel
from evosum_builtin.exact.arrays import PART, TAKEN, WHOLE, Node, Text

IMPOSSIBLE = -1e18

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
    """List the items, with the grams by which they can still earn. Returns their number."""
    count = end = 0
    for sentence in range(len(status)):
        if status[sentence] & (WHOLE | PART):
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
            node.items[count], node.starts[count + 1], node.shares[count] = sentence, end, 0.0
            count += 1
    return count


@inner_kernel
def join(text: Text, node: Node, status: Indices, count: int) -> float:
    """Grant each sentence the best bigram into any that may follow it. Returns the taken ones' total."""
    total, tail = 0.0, -1
    for sentence in range(len(status) - 1, -1, -1):
        if not status[sentence]:
            continue
        if tail < 0:  # nothing follows yet
            for head in range(len(node.joins)):
                node.joins[head] = 0.0
        bonus, taken = node.joins[text.heads[sentence]], status[sentence] == TAKEN
        if taken:
            total += bonus
        else:
            count -= 1
            node.bonuses[count] = bonus
        if text.tails[sentence] >= 0:
            tail = text.tails[sentence]
            for head in range(len(node.joins)):
                gram = text.crossings[tail, head]
                gain = text.gains[gram, node.held[gram]] if gram >= 0 else 0.0
                if taken or gain > node.joins[head]:  # no bigram reaches past a taken sentence
                    node.joins[head] = gain
    return total


@inner_kernel
def solve(text: Text, node: Node, status: Indices, prices: Floats, count: int, room: int, charge: float) -> float:
    """Fill `node.table` for these prices and a `charge` per token. Returns the most that the items are worth."""
    width = room + 1
    later = node.table[count * width :]
    for left in range(width):
        later[left] = 0.0 if text.most - left >= text.least else IMPOSSIBLE
    for item in range(count - 1, -1, -1):
        sentence, start, end = node.items[item], node.starts[item], node.starts[item + 1]
        cost, offset = text.costs[sentence], text.offsets[sentence]
        row = node.table[item * width :]
        short = cost if cost < width else width  # with less room than this, it cannot be whole
        earned = 0.0
        if status[sentence] & PART:
            parts, lengths = node.part_values[offset:], text.lengths[offset:]
            for left in range(short):
                parts[left] = 0.0
            for place in range(start, end):
                price, cap = prices[node.grams[place]], node.caps[place]
                earned += price if price < cap else cap
                parts[node.words[place] + 1] = earned
            row[0], running = later[0], 0.0
            for left in range(1, short):
                running = parts[left] if parts[left] > running else running
                parts[left] = worth = running - charge * lengths[left]
                row[left] = worth if worth > later[left] else later[left]
        else:
            for place in range(start, end):
                price, cap = prices[node.grams[place]], node.caps[place]
                earned += price if price < cap else cap
            for left in range(short):
                row[left] = later[left]
        value = earned + node.bonuses[item] - charge * text.lengths[offset + cost]
        node.values[item] = value = value if status[sentence] & WHOLE else IMPOSSIBLE
        _better(row[short:width], later[short:], later, value)
        later = row
    return later[room]


@inner_kernel
def _better(out: Floats, without: Floats, rest: Floats, value: float) -> None:
    for place in range(len(out)):
        worth = rest[place] + value
        out[place] = worth if worth > without[place] else without[place]


@inner_kernel
def trace(text: Text, node: Node, status: Indices, count: int, room: int) -> tuple[int, float, float]:
    """Put the table's best extract in `path` and its grams in `used`. Returns its size, hits and tokens."""
    width, size, hits, tokens = room + 1, 0, 0.0, 0.0
    for item in range(count):
        if node.table[item * width + room] > node.table[(item + 1) * width + room]:
            sentence = node.items[item]
            words = text.costs[sentence]
            if words > room:
                words = room
            else:
                hits += node.bonuses[item]
                node.shares[item] += 1.0
            for place in range(node.starts[item], node.starts[item + 1]):
                if node.words[place] < words:
                    gram = node.grams[place]
                    times = node.held[gram] + node.used[gram]
                    hits += text.gains[gram, times] if times < text.gains.shape[1] else 0.0
                    node.used[gram] += 1
            tokens += text.lengths[text.offsets[sentence] + words]
            node.path[size] = sentence
            size, room = size + 1, room - words
    return size, hits, tokens


@inner_kernel
def exclude(text: Text, node: Node, status: Indices, count: int, room: int, needed: float) -> None:
    """Rule out each use of an item with which the items cannot be worth more than `needed`."""
    width = room + 1
    reach, spare = node.reach[:width], node.reach[width : 2 * width]
    for left in range(width):
        reach[left] = 0.0 if left == room else IMPOSSIBLE
    for item in range(count):
        sentence, value = node.items[item], node.values[item]
        cost = text.costs[sentence]
        short = cost if cost < width else width
        if status[sentence] & PART:
            parts, ways = node.part_values[text.offsets[sentence] :], 0
            for left in range(1, short):
                ways += reach[left] + parts[left] > needed
            if not ways:
                status[sentence] &= ~PART
        before, later, ways = reach[short:], node.table[(item + 1) * width :], 0
        for left in range(len(before)):
            ways += before[left] + later[left] > needed - value
        if ways:
            _better(spare[: len(before)], reach, before, value)
            for left in range(len(before), width):
                spare[left] = reach[left]
            reach, spare = spare, reach
        else:
            status[sentence] &= ~WHOLE
