package twentyone;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/**
 * Stand-ins for the sets and maps whose order each JVM picks anew. Here the run's start picks it.
 * See Hooks.
 */
@SuppressWarnings("unchecked")
public final class Unordered {
    private static final Comparator<Object> BY_HASH = new Comparator<Object>() {
        @Override
        public int compare(Object one, Object other) {
            return Integer.compare(one.hashCode(), other.hashCode());
        }
    };

    private Unordered() {}

    /** At an even start, neither as given nor sorted. At the next one, the reverse of that. */
    private static <E> List<E> arrange(Collection<? extends E> distinct) {
        List<E> given = new ArrayList<>(distinct);
        boolean texts = true;
        for (E each : given) texts &= each instanceof String;
        List<E> sorted = new ArrayList<>(given);
        sorted.sort(texts ? null : BY_HASH);
        List<E> order = new ArrayList<>(sorted);
        Random random = new Random(Run.current.start / 2 * 0x9E3779B97F4A7C15L);
        while (order.size() > 1) {
            Collections.shuffle(order, random);
            if (!order.equals(given) && (order.size() == 2 || !order.equals(sorted))) break;
        }
        if (Run.current.start % 2 == 1) Collections.reverse(order);
        return order;
    }

    public static <E> Set<E> Set_copyOf(Collection<? extends E> source) {
        Set<E> set = new NoNullSet<>();
        for (E element : arrange(new LinkedHashSet<E>(List.copyOf(source)))) set.add(element);
        return Collections.unmodifiableSet(set);
    }

    public static <K, V> Map<K, V> Map_copyOf(Map<? extends K, ? extends V> source) {
        Map<K, V> real = Map.copyOf(source);
        Map<K, V> map = new NoNullMap<>();
        for (K key : Unordered.<K>arrange(source.keySet())) map.put(key, real.get(key));
        return Collections.unmodifiableMap(map);
    }

    public static <E> Set<E> Set_of(E[] elements) {
        Set.of(elements); // It refuses nulls and duplicates.
        return Set_copyOf(Arrays.asList(elements));
    }

    public static <K, V> Map<K, V> Map_ofEntries(Map.Entry<K, V>[] entries) {
        Map.ofEntries(entries); // Likewise.
        Map<K, V> given = new LinkedHashMap<>();
        for (Map.Entry<K, V> entry : entries) given.put(entry.getKey(), entry.getValue());
        return Map_copyOf(given);
    }

    public static <T> Collector<T, ?, Set<T>> Collectors_toUnmodifiableSet() {
        return Collectors.collectingAndThen(Collectors.<T>toList(), Unordered::Set_copyOf);
    }

    public static <T, K, V> Collector<T, ?, Map<K, V>> Collectors_toUnmodifiableMap(
            Function<T, K> key, Function<T, V> value) {
        return Collectors.collectingAndThen(Collectors.toMap(key, value), Unordered::Map_copyOf);
    }

    public static <T, K, V> Collector<T, ?, Map<K, V>> Collectors_toUnmodifiableMap(
            Function<T, K> key, Function<T, V> value, BinaryOperator<V> merge) {
        return Collectors.collectingAndThen(
            Collectors.toMap(key, value, merge), Unordered::Map_copyOf);
    }

    private static <E> Set<E> setOf(E... elements) {
        return Set_of(elements);
    }

    private static <K, V> Map<K, V> mapOf(Object... pairs) {
        Map.Entry<K, V>[] entries = new Map.Entry[pairs.length / 2];
        for (int i = 0; i < entries.length; i++) {
            entries[i] = Map.entry((K) pairs[2 * i], (V) pairs[2 * i + 1]);
        }
        return Map_ofEntries(entries);
    }

    private static final class NoNullSet<E> extends LinkedHashSet<E> {
        @Override
        public boolean contains(Object element) {
            return super.contains(Objects.requireNonNull(element));
        }
    }

    private static final class NoNullMap<K, V> extends LinkedHashMap<K, V> {
        @Override
        public V get(Object key) {
            return super.get(Objects.requireNonNull(key));
        }

        @Override
        public V getOrDefault(Object key, V absent) {
            return super.getOrDefault(Objects.requireNonNull(key), absent);
        }

        @Override
        public boolean containsKey(Object key) {
            return super.containsKey(Objects.requireNonNull(key));
        }

        @Override
        public boolean containsValue(Object value) {
            return super.containsValue(Objects.requireNonNull(value));
        }
    }

    public static <E> Set<E> Set_of(E a, E b) {
        return setOf(a, b);
    }

    public static <E> Set<E> Set_of(E a, E b, E c) {
        return setOf(a, b, c);
    }

    public static <E> Set<E> Set_of(E a, E b, E c, E d) {
        return setOf(a, b, c, d);
    }

    public static <E> Set<E> Set_of(E a, E b, E c, E d, E e) {
        return setOf(a, b, c, d, e);
    }

    public static <E> Set<E> Set_of(E a, E b, E c, E d, E e, E f) {
        return setOf(a, b, c, d, e, f);
    }

    public static <E> Set<E> Set_of(E a, E b, E c, E d, E e, E f, E g) {
        return setOf(a, b, c, d, e, f, g);
    }

    public static <E> Set<E> Set_of(E a, E b, E c, E d, E e, E f, E g, E h) {
        return setOf(a, b, c, d, e, f, g, h);
    }

    public static <E> Set<E> Set_of(E a, E b, E c, E d, E e, E f, E g, E h, E i) {
        return setOf(a, b, c, d, e, f, g, h, i);
    }

    public static <E> Set<E> Set_of(E a, E b, E c, E d, E e, E f, E g, E h, E i, E j) {
        return setOf(a, b, c, d, e, f, g, h, i, j);
    }

    public static <K, V> Map<K, V> Map_of(K k0, V v0, K k1, V v1) {
        return mapOf(k0, v0, k1, v1);
    }

    public static <K, V> Map<K, V> Map_of(K k0, V v0, K k1, V v1, K k2, V v2) {
        return mapOf(k0, v0, k1, v1, k2, v2);
    }

    public static <K, V> Map<K, V> Map_of(K k0, V v0, K k1, V v1, K k2, V v2, K k3, V v3) {
        return mapOf(k0, v0, k1, v1, k2, v2, k3, v3);
    }

    public static <K, V> Map<K, V> Map_of(K k0, V v0, K k1, V v1, K k2, V v2, K k3, V v3,
            K k4, V v4) {
        return mapOf(k0, v0, k1, v1, k2, v2, k3, v3, k4, v4);
    }

    public static <K, V> Map<K, V> Map_of(K k0, V v0, K k1, V v1, K k2, V v2, K k3, V v3,
            K k4, V v4, K k5, V v5) {
        return mapOf(k0, v0, k1, v1, k2, v2, k3, v3, k4, v4, k5, v5);
    }

    public static <K, V> Map<K, V> Map_of(K k0, V v0, K k1, V v1, K k2, V v2, K k3, V v3,
            K k4, V v4, K k5, V v5, K k6, V v6) {
        return mapOf(k0, v0, k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6);
    }

    public static <K, V> Map<K, V> Map_of(K k0, V v0, K k1, V v1, K k2, V v2, K k3, V v3,
            K k4, V v4, K k5, V v5, K k6, V v6, K k7, V v7) {
        return mapOf(k0, v0, k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7);
    }

    public static <K, V> Map<K, V> Map_of(K k0, V v0, K k1, V v1, K k2, V v2, K k3, V v3,
            K k4, V v4, K k5, V v5, K k6, V v6, K k7, V v7, K k8, V v8) {
        return mapOf(k0, v0, k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7, k8, v8);
    }

    public static <K, V> Map<K, V> Map_of(K k0, V v0, K k1, V v1, K k2, V v2, K k3, V v3,
            K k4, V v4, K k5, V v5, K k6, V v6, K k7, V v7, K k8, V v8, K k9, V v9) {
        return mapOf(k0, v0, k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7, k8, v8,
            k9, v9);
    }
}
