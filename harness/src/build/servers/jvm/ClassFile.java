package harness.resident;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;

/** A compiled class, read as far as its constant pool (section 4.4 of the JVM's specification). */
final class ClassFile {
    private static final int COUNT_AT = 8, POOL_AT = 10, MOST_ENTRIES = 0xffff;
    private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, INTERFACE_METHOD = 11;
    /** What follows an entry's tag, in bytes, by tag. A text's own bytes come on top. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** Stands for the constructor of a thread with a small stack, on which a warm library's frames go further. */
    private static final String SMALL_STACK = "withASmallStack";
    /** An odd constant in this range is a modulus. */
    private static final long LARGE_STACK = 1L << 25, LARGEST_STACK = 1L << 32;

    private final byte[] bytes;
    /** Where each entry's tag is, or 0 for an index that is not used. */
    private final int[] entries;
    private final int poolEnd;

    ClassFile(byte[] bytes) {
        this.bytes = bytes;
        entries = new int[number(COUNT_AT)];
        int at = POOL_AT;
        for (int index = 1; index < entries.length; index++) {
            int tag = bytes[at];
            entries[index] = at;
            at += 1 + SIZES[tag] + (tag == TEXT ? number(at + 1) : 0);
            if (tag == LONG || tag == DOUBLE) index++;
        }
        poolEnd = at;
    }

    private int number(int at) {
        return ByteBuffer.wrap(bytes).getChar(at);
    }

    /** The text that an entry's first field points to: the name of a class or a member. */
    private String name(int index) {
        return text(number(entries[index] + 1));
    }

    private String text(int index) {
        int text = entries[index];
        return new String(bytes, text + 3, number(text + 1), StandardCharsets.UTF_8).replace('/', '.');
    }

    /** A thread's stack size is nearly always a constant of the class that makes the thread. */
    private boolean asksForASmallStack(String owner, int nameAndType) {
        if (!owner.equals("java.lang.Thread") || !text(number(entries[nameAndType] + 3)).contains(";J")) return false;
        for (int at : entries) {
            if (at == 0 || bytes[at] != LONG) continue;
            long constant = ByteBuffer.wrap(bytes).getLong(at + 1);
            if (constant >= LARGE_STACK && constant <= LARGEST_STACK && constant % 2 == 0) return false;
        }
        return true;
    }

    String superclass() {
        return name(number(poolEnd + 4));
    }

    /** A copy in which each field and method that is used belongs to the class that is chosen by its owner and name. */
    byte[] withOwners(BinaryOperator<String> choose) {
        ByteBuffer copy = ByteBuffer.wrap(bytes.clone());
        ByteArrayOutputStream added = new ByteArrayOutputStream();
        Map<String, Integer> addedClasses = new HashMap<>();
        int count = entries.length;
        for (int at : entries) {
            if (at == 0 || bytes[at] < FIELD || bytes[at] > INTERFACE_METHOD) continue;
            String owner = name(number(at + 1)), member = name(number(at + 3));
            String chosen = choose.apply(owner, asksForASmallStack(owner, number(at + 3)) ? SMALL_STACK : member);
            if (chosen.equals(owner)) continue;
            if (!addedClasses.containsKey(chosen)) {
                byte[] pair = textAndClass(chosen, count);
                added.write(pair, 0, pair.length);
                addedClasses.put(chosen, count + 1);
                count += 2;
            }
            copy.putShort(at + 1, addedClasses.get(chosen).shortValue());
        }
        if (count > MOST_ENTRIES) throw new InternalError("the constant pool is full");
        copy.putShort(COUNT_AT, (short) count);
        ByteBuffer whole = ByteBuffer.allocate(bytes.length + added.size());
        whole.put(copy.array(), 0, poolEnd).put(added.toByteArray());
        return whole.put(bytes, poolEnd, bytes.length - poolEnd).array();
    }

    private static byte[] textAndClass(String name, int textIndex) {
        byte[] text = name.replace('.', '/').getBytes(StandardCharsets.US_ASCII);
        ByteBuffer pair = ByteBuffer.allocate(text.length + 2 + SIZES[TEXT] + SIZES[CLASS]);
        pair.put((byte) TEXT).putShort((short) text.length).put(text);
        return pair.put((byte) CLASS).putShort((short) textIndex).array();
    }
}
