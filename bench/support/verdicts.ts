import type { Sample } from '../workload/reviews.js'

/** What each contestant must answer. A fast wrong answer ends the benchmark. */
export type Judge = (sample: Sample, response) => boolean

export const allowsAll: Judge = (_sample, { allowed }) => allowed === true

export const deniesDuplicates: Judge = ({ denied }, { allowed }) => allowed === (denied !== 'duplicate-route')

export const knowsAllRules: Judge = ({ denied, warned }, { allowed, status, warnings }) => {
  if (denied) return allowed === false && status.message.includes(`${denied}]`) && !warnings
  return allowed === true && (warned ? warnings?.every(line => line.includes(`${warned}]`)) : !warnings)
}

export function assertVerdict(judge: Judge, sample: Sample, answer: string): void {
  const { response } = JSON.parse(answer)
  if (response?.uid !== sample.uid || !judge(sample, response)) {
    throw new Error(`a wrong verdict on a review of the kind "${sample.kind}": ${answer}`)
  }
}
