// Textbook procesor in Kotlin: a parity union-find over all 32 N bits.
fun main() {
    val words = generateSequence(::readLine).flatMap { it.trim().split(" ").asSequence() }.map { it.toLong() }.iterator()
    val n = words.next().toInt()
    val parent = IntArray(32 * n) { it }
    val flip = IntArray(32 * n)
    val turn = IntArray(n)
    fun bitOf(k: Int, b: Int) = 32 * k + 31 - (b + turn[k]) % 32
    fun find(bit: Int): Int {
        if (parent[bit] == bit) return bit
        val root = find(parent[bit])
        flip[bit] = flip[bit] xor flip[parent[bit]]
        parent[bit] = root
        return root
    }
    repeat(words.next().toInt()) {
        val (kind, k, other) = List(3) { words.next().toInt() }
        if (kind == 1) {
            turn[k - 1] = (turn[k - 1] + other) % 32
            return@repeat
        }
        val result = words.next()
        for (b in 0 until 32) {
            val u = bitOf(k - 1, b)
            val v = bitOf(other - 1, b)
            val x = find(u)
            val y = find(v)
            val differ = (result shr b and 1).toInt() xor flip[u] xor flip[v]
            if (x == y && differ != 0) return println(-1)
            if (x == y) continue
            parent[maxOf(x, y)] = minOf(x, y)
            flip[maxOf(x, y)] = differ
        }
    }
    turn.fill(0)
    val values = List(n) { k -> (0 until 32).map { b -> find(bitOf(k, b)); flip[bitOf(k, b)].toLong() shl b }.sum() }
    println(values.joinToString(" "))
}
