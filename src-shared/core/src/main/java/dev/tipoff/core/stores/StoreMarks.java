package dev.tipoff.core.stores;

import dev.tipoff.core.check.OperationalCheck;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.stores.StoreMark.State;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A store without a mark is lost if another is in use, and else it is new. The marks are written in two rounds, so
 * that a first start that is cut short, or meets another, does not look like a loss.
 */
@Singleton
public class StoreMarks implements OperationalCheck {

    private final List<StoreMark> marks;

    StoreMarks(Instance<StoreMark> marks) {
        this.marks =
                marks.stream().sorted(Comparator.comparing(StoreMark::store)).toList();
    }

    /** Whether none of the stores that this program reaches is in use. */
    public Uni<Boolean> isNewInstall() {
        return states().map(states -> !states.contains(State.IN_USE));
    }

    /** Marks the stores of an install that is new, or was set up without marks. Only a program that reaches all may. */
    public Uni<Void> install() {
        return isNewInstall()
                .chain(isNew -> isNew ? writeAll(State.CREATED).chain(() -> writeAll(State.IN_USE)) : finishMarking());
    }

    /** Goes on with what a store holds now. */
    public Uni<Void> acceptLoss(Store store) {
        return Each.run(
                marks.stream().filter(mark -> mark.store() == store).toList(), 1, mark -> mark.write(State.IN_USE));
    }

    @Override
    public String name() {
        return "stores";
    }

    /** A running install has had its marks, so this also reports the loss of all stores at once. */
    @Override
    public Uni<List<String>> problems() {
        return having(State.NONE)
                .map(lost -> lost.stream().map(mark -> mark.store().loss()).toList());
    }

    private Uni<Void> finishMarking() {
        return having(State.CREATED).chain(begun -> Each.run(begun, marks.size(), mark -> mark.write(State.IN_USE)));
    }

    private Uni<List<StoreMark>> having(State wanted) {
        return states().map(states -> IntStream.range(0, marks.size())
                .filter(i -> states.get(i) == wanted)
                .mapToObj(marks::get)
                .toList());
    }

    private Uni<List<State>> states() {
        return Each.map(marks, marks.size(), StoreMark::read);
    }

    private Uni<Void> writeAll(State state) {
        return Each.run(marks, marks.size(), mark -> mark.write(state));
    }
}
