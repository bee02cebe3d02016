"""The depth-first search. A node takes one more sentence in its child, and then goes on without it."""

from evosum import Extracts, Floats, Indices, kernel
from evosum_builtin.exact.arrays import PART, TAKEN, WHOLE, Node, Text
from evosum_builtin.exact.relaxation import exclude, gather, inner_kernel, solve, take, trace

TOLERANCE = 1e-7  # in hits: far above the rounding error, and far below a real difference

# These set only the speed of a proof.
STEPS = 14  # changes of the prices at each visit to a node
PACE = 0.8  # of the first step, and again of each that follows a failure
MARGIN = 0.5  # a step aims at a bound this many hits below zero
MOMENTUM = 0.4
PROGRESS = 0.7  # a node whose bound shrinks to this share gets another visit before it is split


@kernel(_nrt=False)
def explore(
    text: Text,
    node: Node,
    statuses: Indices,
    prices: Floats,
    depth: int,
    best: float,
    target: float,
    work: int,
    found: Extracts,
) -> tuple[int, int, int]:
    """Search for about `work` steps from the node at `depth`, dropping whatever cannot beat `target`.

    Extracts that may beat `best` go in `found`. Returns the new depth, which is -1 at the end of the search,
    the number of rows found and the number of extracts tried.
    """
    rows = tried = 0
    while depth >= 0 and work > 0 and rows + 2 <= len(found):
        status, price = statuses[depth], prices[depth]
        hits, tokens, room = take(text, node, status)
        count = gather(text, node, status)
        contested = _contest(text, node, price)
        work -= len(status) + len(price)

        first = lowest = 1e18
        record, pace, steps = TOLERANCE, PACE, STEPS if contested else 0
        for step in range(steps + 1):
            granted = hits - target * (text.base + text.slope * tokens) + _granted(text, node, price, contested)
            bound = granted + solve(text, node, status, price, count, room, target * text.slope)
            work -= count * (room + 100) // 8
            first = first if step else bound
            if bound < lowest:
                lowest = bound
                for place in range(contested):
                    node.best_prices[place] = price[node.contested[place]]
            else:
                pace *= PACE
            if bound <= TOLERANCE:
                break

            size, more_tokens = trace(text, node, status, price, count, room)
            tried += 1
            excess = hits + _earned(text, node) - best * (text.base + text.slope * (tokens + more_tokens))
            if excess > record:
                record = excess
                _write(found[rows], status, node.path, size)
            if step < steps - 1:
                _reprice(text, node, price, contested, pace * (bound + MARGIN))
            elif step < steps:  # the last step returns to the best prices
                for place in range(contested):
                    price[node.contested[place]] = node.best_prices[place]
            else:
                exclude(text, node, status, price, count, room, TOLERANCE - granted)
            for gram in range(len(price)):
                node.used[gram] = 0
        rows += record > TOLERANCE

        if lowest <= TOLERANCE:
            depth -= 1
            work = work if work > 0 else 1  # so that one call can rule out a high target, however large the nodes
        elif lowest >= PROGRESS * (first - MARGIN):
            chosen = _choose(text, node, status, count, target * text.slope)
            if chosen >= 0 and status[chosen] & WHOLE:
                depth += 1
                for sentence in range(len(status)):
                    statuses[depth, sentence] = TAKEN if sentence == chosen else status[sentence]
                for gram in range(len(price)):
                    prices[depth, gram] = price[gram]
                status[chosen] &= ~WHOLE
            else:  # only the ending is open: the fitness itself judges each cut sentence, and then none
                node.path[0] = chosen
                _write(found[rows], status, node.path, int(chosen >= 0))
                rows += 1
                if chosen >= 0:
                    status[chosen] = 0
                else:
                    depth -= 1
    return depth, rows, tried


@inner_kernel
def _choose(text: Text, node: Node, status: Indices, count: int, charge: float) -> int:
    """The sentence that earned most in the recent best extracts; or else one that may be cut; or else -1."""
    chosen, highest = -1, -1.0
    for item in range(count):
        sentence = node.items[item]
        if status[sentence] & WHOLE:
            earned = node.values[item] + charge * text.lengths[text.offsets[sentence] + text.costs[sentence]]
            merit = (node.shares[item] + 0.1) * (earned + 0.1)
            if merit > highest:
                chosen, highest = sentence, merit
        elif status[sentence] & PART and chosen < 0:
            chosen = sentence
    return chosen


@inner_kernel
def _contest(text: Text, node: Node, prices: Floats) -> int:
    """List the grams whose worth depends on which items are chosen. The rest get their full price."""
    count = 0
    for gram in range(len(prices)):
        if node.supply[gram]:
            top, last = text.gains[gram, node.held[gram]], node.held[gram] + node.supply[gram] - 1
            if node.holders[gram] > 1 and (last >= text.gains.shape[1] or text.gains[gram, last] < top):
                node.contested[count], node.direction[count] = gram, 0.0
                count += 1
                if prices[gram] < top:
                    continue
            prices[gram] = top
    return count


@inner_kernel
def _granted(text: Text, node: Node, prices: Floats, contested: int) -> float:
    """What the grams can earn above their prices."""
    total = 0.0
    for place in range(contested):
        gram = node.contested[place]
        gains, price, times = text.gains[gram, node.held[gram] :], prices[gram], 0
        while times < node.supply[gram] and gains[times] > price:
            total += gains[times] - price
            times += 1
        node.wanted[place] = times
    return total


@inner_kernel
def _earned(text: Text, node: Node) -> float:
    """The hits of the grams in `used`."""
    total = 0.0
    for gram in range(len(node.used)):
        if node.used[gram]:
            for gain in text.gains[gram, node.held[gram] : node.held[gram] + node.used[gram]]:
                total += gain
    return total


@inner_kernel
def _reprice(text: Text, node: Node, prices: Floats, contested: int, fall: float) -> None:
    """A subgradient step that aims to lower the bound by `fall`: a gram that is used too often gets cheaper."""
    norm = 1e-9
    for place in range(contested):
        gram = node.contested[place]
        top, surplus = text.gains[gram, node.held[gram]], node.used[gram] - node.wanted[place]
        if prices[gram] >= top and surplus > 0:  # at any lower price, one is wanted
            surplus -= 1
        direction = surplus + MOMENTUM * node.direction[place]
        if (prices[gram] <= 0 and direction > 0) or (prices[gram] >= top and direction < 0):
            direction = 0.0
        node.direction[place] = direction
        norm += direction * direction * top
    for place in range(contested):
        gram = node.contested[place]
        top = text.gains[gram, node.held[gram]]
        price = prices[gram] - fall / norm * node.direction[place] * top
        prices[gram] = 0.0 if price < 0 else top if price > top else price


@inner_kernel
def _write(row: Indices, status: Indices, path: Indices, size: int) -> None:
    """The first `size` of `path` and the taken sentences, as a row of extracts."""
    for place in range(len(row)):
        row[place] = path[place] if place < size else -1
    for sentence in range(len(status)):
        if status[sentence] == TAKEN:
            row[size] = sentence
            size += 1
