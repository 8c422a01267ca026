
// The class report under `review`: students open on their own pages, and it follows decisions.

openStudent = (submission, from) => {
  const landing = from.startsWith("cause:") ? `#${from}` : "";
  const address = ({ feedback }) => `student?page=${feedback.slice("feedback/".length, -".html".length)}${landing}`;
  // Previous and Next follow the list that the student was opened from.
  sessionStorage.among = JSON.stringify(lists.get(from)().map(address));
  go({ from }, "replace");
  location.assign(`./${address(submission)}`);
};

addEventListener("polled", ({ detail }) => {
  if (detail.state === "current" && detail.stamp !== shown) location.reload();
});
