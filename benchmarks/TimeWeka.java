import java.io.BufferedReader;
import java.io.FileReader;
import java.lang.management.ManagementFactory;
import weka.classifiers.Classifier;
import weka.core.Instances;

/** For learners.py: CLASS TRAIN.arff TEST.arff gives training CPU seconds and test accuracy. */
public class TimeWeka {
    public static void main(String[] args) throws Exception {
        Classifier classifier = (Classifier) Class.forName(args[0]).getConstructor().newInstance();
        Instances training = read(args[1]), test = read(args[2]);
        // This thread's time leaves out garbage collection and compilation, which favours Weka.
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        classifier.buildClassifier(training);
        long spent = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
        double right = 0;
        for (int row = 0; row < test.numInstances(); row++) {
            if (classifier.classifyInstance(test.instance(row)) == test.instance(row).classValue()) {
                right++;
            }
        }
        System.out.println(spent / 1e9 + " " + right / test.numInstances());
    }

    static Instances read(String path) throws Exception {
        Instances instances = new Instances(new BufferedReader(new FileReader(path)));
        instances.setClassIndex(instances.numAttributes() - 1);
        return instances;
    }
}
