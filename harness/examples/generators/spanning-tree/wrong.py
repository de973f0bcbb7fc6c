# Mistake: Prim's heap is keyed by the distance from vertex 1, as in Dijkstra, not by the edge's weight.
# fewest-tokens: 11
import heapq

n, m = map(int, input().split())
adj = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, input().split())
    adj[u].append((v, w))
    adj[v].append((u, w))
heap = [(0, 0, 1)]
done = set()
total = 0
while heap:
    key, weight, u = heapq.heappop(heap)
    if u in done:
        continue
    done.add(u)
    total += weight
    for v, w in adj[u]:
        heapq.heappush(heap, (key + w, w, v))
print(total)
